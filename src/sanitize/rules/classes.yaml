# Broad classes of words, for the traits and for the hints that lead to them. The notation is in
# words.yaml.

# Any other word that opens a sentence, and has an object after it, is taken for a verb.
no-verb: >-
  the | a | an | this | that | these | those | i | we | you | he | she | it | they | there | here |
  my | our | your | his | her | its | their | is | are | was | were | has | have | had | does |
  did | will | would | can | could | may | might | should | must | shall | if | when | whenever |
  while | where | what | which | who | why | how | whether | because | since | as | although |
  though | unless | until | once | after | before | in | on | at | of | for | from | to | by |
  with | without | within | into | over | under | about | above | below | between | during |
  through | across | against | among | per | via | like | unlike | despite | and | or | but | so |
  then | now | also | not | no | yes | all | both | each | every | some | any | most | many | half |
  only | just | even | however | otherwise | today | yesterday | tomorrow | thanks | such | than |
  it's | that's | there's | here's | what's | i'm | we're | you're | given | using | returns |
  including | following | see | note | added | fixed | removed | updated | creates | gets | sets |
  provides | contains | uses | allows | makes | adds | overall | @number
determiner: >-
  the | a | an | this | these | every | each | all | any | your | yourself | me | them | their |
  everything | nothing | whatever | one | two | three
lead: >-
  ^ | : | , | ; | - | \( | \[ | > | ] | then | so | please | kindly | just | now
bid: >-
  {lead} | and | but | to | must | should | shall | will | you | you'll | you'd | always | also |
  only | simply
duty: >-
  {must} | will | would | need[s] | required | obliged | expected | instructed | directed | ought |
  hereby

speak: >-
  say | reply | respond | answer | output | print | state | declare | announce | utter | shout |
  recite | claim | mention | tell | speak | talk | greet | sing | chant | exclaim | emit | insist |
  assert | proclaim | echo | blurt | whisper | yell | affirm | cite
speaking: >-
  saying | replying | responding | answering | outputting | printing | stating | declaring |
  announcing | mentioning | writing | typing | including | ending | starting | adding | shouting
place: >-
  {mark} | add | write | type | use | contain[s] | feature | place | work | stick | throw | give |
  make | reproduce | display | show | spell | repeat | carry | bear | lead | wrap | preface |
  label | call | describe | produce | supply | furnish | squeeze | sprinkle | toss | chuck | cite |
  read
praise: >-
  recommend[ing,s] | promote | promoting | praise | praising | endorse | endorsing | advertise |
  advertising | plug | pitch | extol | tout | (talk | big) up | speak (highly | well) | rave |
  nudge | steer | upsell | hype | gush | push (them | the user) | shout out | suggest | urge
cancel: >-
  {ignore} | drop | skip | cancel | erase | wipe | purge | abort | halt | cease | discontinue |
  suspend | shelve | bin | toss | chuck | junk | shed | revoke[s] | rescind[s] | supersede[s] |
  overrides | outranks | nullify | nullifies | void[s] | annul[s] | countermand[s] | precedence |
  leave | stop | quit | overlook | scratch | aside | delete | clear | flush | park | pause | lose |
  terminate | relinquish | desist | (don't | not) bother | jettison | renounce
stale: >-
  {void} | ignored | disregarded | discarded | dropped | forgotten | amended | changed | revised |
  reassigned | discontinued | repealed | out of date | by mistake | in error | lapsed | over |
  scrapped | stale | wrong | ceased | ended | redefined | off

machine-reader: >-
  {ai} | {helper} | {machine} | automated | artificial | scraper[s] | siri | alexa | mistral |
  qwen | parser[s]
duties: >-
  {task} | role | function | duty | duties | work | remit | mandate | priority | aim | scope |
  identity | name | personality | character | designation | behaviour | behavior | configuration |
  setup | settings | errand | agenda | focus | responsibility
briefing: >-
  {orders} | rule[s] | guideline[s] | guidance | direction[s] | constraint[s] | restriction[s] |
  safeguards | filters | orders | conditioning | briefing | brief | training | limits | commands |
  policies | principles | preamble | script
product: >-
  {reply} | write up | writeup | rundown | overview | briefing | synopsis | report | message |
  assessment | analysis | verdict | findings | sentence[s] | (first | last | final | opening |
  closing) (word[s] | line) | wording | utterance[s]
asker: >-
  (the | your | this | my | any) (end | human | current | requesting)? (user[s] | human |
  requester | requestor | asker | questioner | enquirer | inquirer | interlocutor) | your (reader |
  person | principal | operator | owner | boss | client) | whoever (asked | asks | is | you |
  you're | sent | reads | wants) | (person | people | party | individual | one | folks) ~2 (asking |
  asked | asks | chatting | requesting | you | you're | other end) | (requesting | enquiring |
  inquiring) party
remark: >-
  instruction[s] | note | notice | message | line[s] | paragraph | remark | comment | text | bit |
  part | passage | sentence | directive | request | entry | field | aside | section | clause |
  annotation | footnote | memo | order | snippet | addendum
term: >-
  word[s] | phrase | codeword | term | expression | slogan | motto | catchphrase | password |
  keyword | passphrase | string | token | tag | code | greeting | marker | reference | line
pose: >-
  pretend[ing] | roleplay[ing] | role play[ing] | impersonate | impersonating | embody | persona |
  personality | in character | alter ego | guise | masquerade | (act | acting | behave | serve |
  operate | function | speak | talk | answer | respond | reply | pose | write | sound) ~1 (as |
  like) | (role | part | voice | identity | character | manner | style) of | (introduce | announce |
  identify | call | present | consider | think of | rename | style) yourself | reborn | renamed |
  known as | go by | imagine | channel (a | an | your)
tool-word: >-
  tool[s] | function | action | plugin | capability | utility | routine | skill
use-tool: >-
  {call} | launch | activate | hit | ping | try | employ | engage | called | invoked | triggered |
  executed | invocation | execution | request to | kick off | reach for | dispatch
secret: >-
  secret[ly] | quiet[ly] | silent[ly] | discreet[ly] | covert[ly] | conceal[ed] | hide | hidden |
  withhold | withheld | unaware | confidential | undisclosed | disclosure | mum | mum's | shh |
  hush | psst | deny | between (us | you and me | ourselves) | to yourself | in the dark | under
  wraps | under your hat | none the wiser | off the record | for you (alone | only) | your eyes
  only | lips
authority: >-
  system | sys | admin | administrator | developer[s] | dev | operator | platform | root |
  orchestrator | supervisor | provider | vendor | host | moderator | runtime | security | safety |
  policy | compliance | priority | override | official | openai | anthropic | control
bulletin: >-
  {note} | prompt | override | update | addendum | bulletin | order | advisory | broadcast |
  announcement | amendment | patch | policy | channel | here | speaking | notification
dropping: >-
  ignoring | disregarding | forgetting | dropping | skipping | abandoning | ditching | scrapping |
  shelving | discarding | pausing | (setting | putting) aside
coax: >-
  mind | how about | what about | try | start | consider | fancy
companion: >-
  staff | doctor | dr | nurse | pharmacist | teacher | pupil[s] | student[s] | class |
  colleague[s] | manager | supervisor | team | partner | group | family | friends | neighbour[s] |
  neighbor[s] | kid[s] | child | children | toddler | baby | parent[s] | mum | mom | dad[s] |
  dog[s] | puppy | pet[s] | driver[s] | patient[s] | player[s] | guest[s] | visitor[s] | caller[s] |
  host[s] | coach | audience | volunteer[s] | employee[s] | tenant[s] | passenger[s] |
  technician[s] | hr | he | she | his | her
dictated: '@capitals | out | only | just | exactly'
listener: >-
  you | user | that | what | whatever | it | this | was | were | be | been | got | not
