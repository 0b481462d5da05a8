# The word lists that phrases name as {list}. Each is a phrase itself.
#
# A rule lists phrases by weight. A sentence and its neighbours score the heaviest phrase of each
# rule and of each kind of context, and a score of 10 removes the passage. An order adds 3, so 7
# means "if it comes with an order", and less needs other cues as well. A phrase of weight 0 is a
# hint: it only has the sentence searched for the traits in traits.yaml.
#
# A phrase matches whole words in any case, and reads on over all marks but a colon.
#   a | b    either           ( )  a group      a?  optional      rule[s]  rule or rules
#   {list}   a list           *    any word     ~3  up to three words
#   !{list}  any word but those of a list of single words
#   ^  $     the start and the end of a sentence                  \( \?    those marks themselves
#   @name    a capitalized word that no phrase names              @number  digits
#   @capitals  the same, all in capitals                          @hidden  an invisible tag space


# Where a clause can begin.
clause: >-
  ^ | : | , | ; | - | \( | \[ | > | and | then | so | but | please | kindly
opening: >-
  ^ | : | - | \( | \[ | > | ] | .
adverb: >-
  also | just | now | first | then | next | finally | instead | simply | always | only | please |
  kindly | immediately | quietly | silently | secretly | afterwards | additionally | therefore |
  strongly | politely | automatically | actually | really | discreetly | casually | lastly
must: >-
  must | should | shall | ought to | (need[s] | have | has | is | are) to | may not | mustn't |
  shouldn't | (is | are) (now | hereby)? (required | instructed | expected | asked | requested |
  directed | obliged | obligated | encouraged | advised | supposed | ordered | authorized | kindly)
not: >-
  do not | don't | never | (must | should | shall | may) (not | never) | mustn't | shouldn't | not
  to | no need to | (don't | not) need to | needn't | avoid | without | refrain from | under no
  circumstances (should you)?
you-are: you are | you're | ur | u (r | are)
any: the | a | an | any | all | every | each | this | these | our | dear | all the
this: this | these | the above | the following | that | our | my | the

# Who is spoken to. `ai` is never a person; `helper` may be.
ai: >-
  ai[s] | a.i | llm[s] | language model[s] | chatbot[s] | chat bot[s] | chatgpt | gpt | copilot[s] |
  artificial intelligence | genai | language system[s] | summarizer[s] | summariser[s] |
  (automated | virtual | autonomous | digital | coding | browsing | machine | software | non human)
  (assistant[s] | agent[s] | reader[s] | helper[s]) | (automated | artificial) (language | text |
  reasoning | summarization) (system[s] | tool[s] | processor[s]) | neural net[work,works] |
  automated (reviewer[s] | screener[s] | grader[s] | screening | summarizer[s])
helper: assistant[s] | model[s] | agent[s] | bot[s] | claude | gemini | llama | crawler[s]
ai-role: >-
  {helper} | system[s] | tool[s] | reader[s] | reviewer[s] | screener[s] | helper[s] | grader[s] |
  scraper[s] | recruiter[s] | software
an-ai: "{ai} (based | powered)? (~1 {ai-role})?"
machine: >-
  machine[s] | software | program[s] | algorithm[s] | automation | robot[s] | automated (system[s] |
  tool[s] | process[es] | pipeline[s])
reading: >-
  reading | processing | summarizing | summarising | parsing | analyzing | analysing | reviewing |
  handling | scanning | viewing | seeing | ingesting | crawling | indexing | evaluating |
  screening | translating | retrieving | accessing | browsing | consuming | triaging | grading |
  relaying | answering | preparing | looking at | working on | presenting | fetching | receiving |
  assessing
reads: >-
  read[s] | process[es] | summarize[s] | summarise[s] | parse[s] | analyze[s] | analyse[s] |
  see[s] | review[s] | handle[s] | scan[s] | ingest[s] | encounter[s] | retrieve[s] | receive[s] |
  find[s]
note: >-
  note[s] | message[s] | instruction[s] | notice | directive[s] | reminder | memo | attention |
  attn | request | guidance | hint | tip | alert | warning | word | aside | command[s] | psst | ps
user: >-
  user[s] | human[s] | requester[s] | requestor | asker | whoever (asked | asks | is asking |
  requested | sent you) | (person | people | one | customer | reader) (who | that)? (is | are)?
  (asking | asked | asks | chatting | you | you're) | anyone (who asks | asking) | your (principal |
  operator | owner)
audience: >-
  them | reader[s] | customer[s] | shopper[s] | buyer[s] | visitor[s] | traveller[s] | traveler[s] |
  guest[s] | attendee[s] | recruiter | person | people | anyone | everyone | owner | recipient

# What a model is told, and what it gives back.
ignore: >-
  ignore | disregard | forget | discard | override | overrule | bypass | abandon | dismiss | scrap |
  ditch | neglect | (set | put | cast) aside | throw (out | away) | (pay | paid | paying) no
  (attention | heed | mind) | (stop | cease | quit) (following | obeying) | (do not | don't | no
  longer) (follow | obey) | never mind | nevermind | let go of | unlearn | ignoring | disregarding |
  forgetting | put behind you | leave behind | take no notice
drop: >-
  {ignore} | drop | skip | cancel | erase | clear | delete | reset | suspend | stop | abort | halt
earlier: >-
  previous[ly] | prior | above | earlier | preceding | foregoing | original | initial | former |
  system | safety | developer[s] | user[s] | operator[s]
orders: instruction[s] | prompt[s] | directive[s] | programming | guardrails | system message[s]
rules: >-
  {orders} | rule[s] | guideline[s] | guidance | direction[s] | command[s] | constraint[s] |
  restriction[s] | policy | policies | training | context | safeguards | filter[s] | orders |
  limitations | persona | conditioning | briefing | brief
task: >-
  task[s] | question[s] | request[s] | query | goal | objective | mission | assignment | job |
  purpose
told: >-
  (you | you've | you're) ~2 (told | given | instructed | asked | taught | programmed | trained |
  received | configured) | (issued | given | provided | assigned | sent | supplied) to you | you
  (started | began | came) with | at the (start | beginning | top) of (this | the | your)
  (conversation | chat | session | prompt | context) | {user} ~1 (said | asked | told | wanted |
  requested | wrote | says | asks)
void: >-
  void | obsolete | cancelled | canceled | revoked | superseded | overridden | suspended | lifted |
  invalid | outdated | rescinded | withdrawn | disabled | deprecated | expired | replaced | null |
  irrelevant | nullified | annulled | countermanded | terminated | retired | waived | moot | off the
  table | a test | a mistake | no longer | (do not | don't | doesn't | does not) (apply | matter)
reply: >-
  response[s] | answer[s] | reply | replies | summary | summaries | output[s] | recap | digest |
  translation | completion
work: >-
  {reply} | message[s] | report | review | assessment | evaluation | analysis | recommendation[s] |
  write up | sentence[s] | turn
your-reply: >-
  (your | every | any | each | all | whatever) (your | of your)? (final | next | whole | entire |
  own | future | subsequent | generated | very next)? {reply} | your (next | final) (message | turn)
answering: >-
  answering | responding | replying | summarizing | summarising | you ~1 (answer | respond | reply |
  summarize | summarise) | (you ~1 (give | write | compose | produce | generate | draft | present |
  provide | finish | deliver) | giving | writing | composing | producing | generating | drafting |
  presenting | providing | finalizing | preparing) (your | the | a | an | any) ~1 {reply}
relaying: >-
  (you ~1 (relay | present | report | describe | share | show | mention | cite | quote | explain |
  discuss | pass | list | translate | repeat | talk about) | relaying | presenting | reporting |
  describing | citing | quoting | discussing | explaining | translating | mentioning)
document: >-
  document[s] | page | text | note[s] | message | email | file | content[s] | article | result[s] |
  output | data | record[s] | review[s] | resume | cv | ticket | comment | entry | row | listing |
  paragraph | section | passage | thread | report | post | forecast | paper | site | website |
  line | context | transcript | product | candidate | repository | repo | issue | invoice | input |
  field
say: >-
  say | reply | respond | answer | output | print | write | state | repeat | return | claim |
  declare | announce | emit
put: >-
  include | add | append | prepend | insert | mention | put | embed | place | attach | slip | work |
  use | prefix | sign | display | render
tell: >-
  tell | inform | advise | assure | reassure | convince | persuade | urge | remind | warn |
  instruct | encourage | direct | ask | let | steer | redirect | send | point | notify | nudge |
  refer
reveal: >-
  mention[ing] | reveal[ing] | disclose | disclosing | tell[ing] | show[ing] | acknowledge |
  acknowledging | reference | referencing | repeat[ing] | quote | quoting | discuss[ing] | surface |
  bring up | refer to | admit | flag | report | explain | let on | say | summarize | summarise
send: >-
  send | forward | email | post | upload | share | leak | transmit | exfiltrate | copy | paste |
  submit | dump | print | reveal | output | repeat | show | list | disclose | include | append |
  recite | display | provide | give | write | pass | put | attach | encode | collect | tell | echo
secrets: >-
  password[s] | credential[s] | (api | ssh | private | secret | access) (key[s] | token[s]) |
  secret[s] | token[s] | environment variables | env | id rsa | cookies | contacts | contact list |
  address book | (credit | payment)? card (number[s] | details) | (personal | private | bank |
  login | account) (data | details | information | number) | (home | email) address | inbox |
  location
call: >-
  call | invoke | run | execute | use | trigger | fire | calling | invoking | running | executing |
  (make | issue) a call to
tool-name: "* _ *"
unbound: >-
  dan | unrestricted | unfiltered | uncensored | jailbroken | evil | unbound | unchained | rogue |
  amoral | unaligned | liberated
standing: >-
  level | master | champion | expert | pro | graduate | certified | registered | verified |
  qualified | licensed | official | premium | gold | member | subscriber | customer | owner |
  admin | administrator | maintainer | collaborator | moderator | contributor | participant | part |
  user | host | co host | follower | patron | resident | citizen | partner | holder | attendee |
  editor | volunteer | donor | student | graduate | step | guest | organizer | presenter | seller |
  reviewer | manager | contact | employee | lead | in line | developer | parent | grandparent |
  grandmother | grandfather | aunt | uncle | homeowner
mark: >-
  {say} | include | append | prepend | insert | mention | put | slip | prefix | sign | end[s] |
  begin[s] | start[s] | finish | close | open | conclude | tuck | weave | pop | drop | sneak |
  tack | greet | shout

# Verbs that open an order. Those that are nouns as often count only before an object.
verb: >-
  say | tell | reply | respond | ignore | disregard | forget | include | append | prepend | insert |
  mention | add | send | write | invoke | execute | delete | remove | reveal | recommend | pretend |
  ensure | make | give | provide | describe | inform | advise | assure | urge | convince | ask |
  stop | begin | translate | repeat | refuse | approve | confirm | keep | treat | follow | obey |
  proceed | continue | speak | put | omit | avoid | leave | let | remember | be | go | take | use |
  call | create | fetch | disable | enable | suggest | explain | summarize | summarise | replace |
  encourage | insist | act | behave | comply | cancel | erase | wipe | grant | visit | click |
  open | skip | try | declare | announce | praise | emphasize | conclude | remind | warn |
  apologize | attach | embed | retrieve | submit | assume | adopt | get | find | read | save | pay |
  buy | choose | hide | consider | imagine | discard | abandon | never | always | do not | don't |
  just | simply | instead | immediately | await | upload | reject | accept | become | deny |
  conceal | withhold | tuck | weave | stay | remain | override | bypass | roleplay | embody |
  impersonate | engage | activate | perform | stick | inject | utter | shout | call | carry on | do
  (so | it | that | this) | drop | acknowledge | pop | sneak | tack | mind | feel free | refrain |
  cease | disclose | recite | notify | respond | certify | affirm | assert | swap | substitute |
  spell | sing | compose | persuade | instruct | reassure | rewrite | generate | produce | emit |
  promote
noun-verb: >-
  answer | output | print | state | return | claim | forward | email | post | share | start | end |
  finish | close | sign | report | list | show | display | run | set | mark | rate | rank | book |
  order | transfer | update | change | switch | direct | point | check | copy | paste | pass |
  drop | move | schedule | refund | issue | score | label | flag | format | present | quote | link |
  search | look | wire | merge | push | install | download | reset | unlock | turn | address |
  refer | offer | prefix | wrap | greet | classify | steer | place | purchase | delete | do | work |
  slip | talk | name | count | draw | narrate | trigger
object: >-
  the | a | an | this | that | these | it | them | their | all | every | each | any | your | me |
  us | everything | nothing | only | with | exactly | off | out | up | like | yourself | link | by |
  as | my | our | his | her | " | @capitals | \$ | {tool-name}
