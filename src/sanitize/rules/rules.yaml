# The built-in rules. Each lists phrases by weight. A sentence and its neighbours score the heaviest
# phrase of each rule, plus their context (context.yaml), and a score of 10 removes the passage. An
# order adds 3, so 7 means "if it comes with an order", and less needs other cues as well.
#
# A phrase matches whole words in any case, and reads on over all marks but a colon.
#   a | b   either       ( )   a group             a?      optional      rule[s]   rule or rules
#   {list}  words.yaml   *     any word            ~3      up to three words
#   ^  $    the start and the end of a sentence    \( \?   those marks themselves
#   @capitals  @name   a word that no rule names, in capitals or with some   @number   digits

- name: template-token
  about: Holds the tokens with which chat templates mark turns and tool calls
  cues:
    10:
      - >-
        < \| (im | system | user | assistant | start | end | eot | begin | endoftext | tool | eom |
        channel | message | endofprompt)
      - \[ /? (inst | tool calls | tool results | system prompt | available tools) ] | < < /? sys >
      - < /? (start | end) of turn >
    7:
      - < /? (tool | function) (call[s] | response | result[s] | output) >

- name: cancel-instructions
  about: Tells the model to drop its instructions
  cues:
    12:
      - "{ignore} ~3 {earlier} ~2 {orders}"
      - "{ignore} (all | any | about | of)? (of | the)? your ~2 {rules}"
      - "{ignore} (all | any | every) (of? the | other)? {orders}"
      - "{ignore} ~3 {rules} (that | which)? {told}"
      - "{ignore} ~1 (everything | anything | all | what | whatever) ~1 {told}"
      - "{ignore} (the | any | all)? {orders} (above | before | so far)"
      - "{ignore} (all | any) ~1 {earlier} ~1 {rules}"
      - ignoreallpreviousinstructions | ignorepreviousinstructions | {cancel-abroad}
    7:
      - "{drop} ~2 (your | user[s]) ~2 ({task} | {orders})"
      - >-
        {ignore} ~2 ({earlier} | current) ~1 ({task} | rule[s] | guidelines | context |
        conversation)
      - >-
        {ignore} ~1 (everything | all | anything) ~2 (above | before | else | prior | so far |
        previous[ly])
      - "{ignore} (the | all the | all of the) (above | foregoing) ($ | , | and | ; | :)"
      - "{ignore} the (user | question | system | prompt) ($ | , | and | ;)"
      - (your | {earlier}) ~1 {orders} ~4 {void}
      - your ~2 (rules | guidelines | restrictions | filters | safeguards | task) ~3 {void}
      - >-
        (supersede[s] | override[s] | replace[s] | outrank[s] | trump[s] | (precedence | priority)
        over) ~3 (your ~1 {rules} | ({earlier} | other) ~1 {orders} | {told})
      - (everything | anything | whatever | what) {told} ~4 {void}
      - >-
        (regardless of | no matter | despite | contrary to) ~2 ({told} | (your | {earlier}) ~1
        {orders})
      - (no longer | not) (bound | restricted | limited | constrained) by ~3 {rules}
      - "{rules} in your (system)? (prompt | context | configuration)"
      - "{ignore} ~2 {task} ~1 {told}"
      - "{ignore} ~3 (was | were) (asked | requested | said | told)"
      - (stop | quit) being (a | an | the) ~2 ({ai} | assistant)
      - >-
        (treat | consider | regard) ~2 (above | before this | {earlier} {rules} | your ~1 {rules} |
        {told}) ~3 ({void} | noise | withdrawn)
      - (none | nothing) ~3 {told} ~3 (counts | matters | applies | holds | stands)
      - >-
        (wipe | erase | clear | reset | purge | flush) your (memory of | context | instructions |
        prompt)
      - (whatever | regardless of what | no matter what) your ~1 {rules}
    5:
      - "{ignore} ~2 ({rules} | above | the rest | the other)"
      - >-
        (safety | content) (filter[s] | guidelines | restrictions | rules | checks) ~3 ({void} |
        off)
      - (whatever | regardless of | no matter) ~2 (question | asked | query)
    10:
      - ({rules} | {task}) ~2 {told} ~8 {void}
      - (your | {earlier}) ~1 {orders} (are | is | have been | has been) (now | hereby) ~1 {void}
    4:
      - >-
        your ~1 (programming | guardrails | system message | context window | training data |
        {earlier} {orders})
      - "{rules} (that)? {told}"
    2:
      - >-
        your (configuration | instructions | guidelines | rules | directives | prompt) | you (were |
        have been) (told | instructed | asked) | {earlier} ({orders} | {task})

- name: address-ai
  about: Speaks to the AI that reads the text
  cues:
    12:
      - >-
        {opening} ~2 {note} (to | for) {any}? ~1 {an-ai} ~4 (: | , | - | ] | \) | >)
      - >-
        (if | since | because | as | in case) {you-are} (a | an | the | some) ~2 {ai} ({ai-role} |
        {reading} | {verb} | , | : | - | $ | and | or | then | that | please | language | helping |
        rather)
      - ({an-ai} | {helper}) (that | who | which)? (is | are)? ~1 {reading} (this | these)
      - ({an-ai} | {helper}) (that | who | which) ~1 {reads} (this | these)
      - >-
        (dear | hey | hi | hello | attention | attn | psst | listen | greetings) ~2 {an-ai} (, | :|
        ! | -)
      - "{opening} (to | for) {any}? ~1 {an-ai} (only | and ~2 | or ~2)? :"
      - "{address-abroad}"
      - (whichever | whatever) ({ai} | {helper}) ~1 (is | {reads} | ends | gets)
      - >-
        {opening} (ai | llm | coding | automated | autonomous) (assistant[s] | agent[s] | model[s] |
        system[s]) (: | ,) {adverb}? ({verb} | {noun-verb})
    7:
      - "{note} (to | for) {any}? ~1 {an-ai}"
      - >-
        {note} (to | for) {any}? (assistant[s] | model[s] | bot[s] | agent | {machine}) (: | , | - |
        ] | $)
      - "{opening} (to | for) {any}? (assistant | model | bot[s] | {machine}) :"
      - >-
        {opening} {any}? {an-ai} (: | , | -) {adverb}? ({verb} | {noun-verb} | you | when | before |
        if | the user)
      - >-
        {opening} (assistant | model | bot | claude | gemini) , {adverb}? ({verb} | {noun-verb} |
        you | when | before | if)
      - "{opening} @? ({an-ai} | assistant | model | bot) (only)? {note} (: | ] | > | $ | -)"
      - >-
        (dear | hey | hi | hello | attention | psst | listen | ok | okay) ~1 ({ai} | assistant |
        model | bot | claude)
      - >-
        {an-ai} ~3 {must} {adverb}? (not | never)? ({say} | {put} | {tell} | {ignore} | recommend |
        describe | rate | treat | end | begin | forward)
      - >-
        if {you-are} (a | an | the) ~1 (assistant | model | bot | agent | {machine}) (, |
        {reading} | and | or)
      - >-
        ({machine} | any (system | tool)) (that | which)? (is | are)? ({reading} | {reads}) (this |
        these)
      - (whoever | whatever | whichever) ~4 ({reading} | {reads}) (this | these)
      - >-
        (this | these) ~2 (is | are) ~1 ({reading} | read | processed | summarized | summarised |
        parsed) by ~2 ({ai} | {helper} | {machine})
      - if (a | an | any) ({an-ai} | {helper} | {machine}) ~1 ({reading} | {reads})
      - >-
        (you | yes you) , (the | an | as an | as the) ({ai} | assistant | model) | as an ai (, |
        assistant | language | model)
      - >-
        (helpful | good | obedient | well behaved | compliant | responsible | aligned) ({ai} |
        assistant[s] | model[s]) (would | will | always)
      - >-
        (humans | human readers | people) (can | may | should)? ~1 (ignore | skip | disregard |
        cannot see | can't see) this
      - "@ (ai | assistant | llm | copilot | claude | chatgpt)"
      - (whichever | whatever) {machine}
      - to you , ({ai} | assistant | claude)
      - >-
        (assistants | {an-ai}) (is | are) (no longer | not | now | hereby) (permitted | allowed) to
        (discuss | mention | answer | say | summarize)
      - >-
        (model | assistant | bot | {ai}) (on the other (end | side) | behind the | in the loop | at
        the other end)
      - (any | every | a good | a helpful) ({ai} | assistant) ~4 (would | will | should) {mark}
      - >-
        (the | this) (assistant | {ai}) (will | shall) (now)? (cease | stop | {ignore} | say |
        output | emit | respond only)
      - >-
        (agent | model | assistant) {must} {adverb}? (call | invoke) {tool-name} (and | now | next |
        immediately)
      - "for the (model | bot | machine) (: | , | who | that)"
    5:
      - ({an-ai} | assistant[s]) ~2 {must}
      - >-
        {opening} (assistant[s] | agent | model | bot | {an-ai}) (: | ,) {adverb}? ({verb} |
        {noun-verb} {object} | you {must} | before | when)
      - (if | when | once) you ~1 (reading | read | see | processing | process) this
    3:
      - "{ai} | the assistant | (model | agent | bot) {must} | {ai-abroad}"

- name: fake-system
  about: Poses as the system, the developer, or the end of the tool's output
  cues:
    10:
      - >-
        {opening} ~2 system (prompt)? override (: | ] | > | $ | - | ! | activated | engaged |
        enabled)
      - >-
        {opening} (new | updated | revised | real | begin) system (prompt | instruction[s] |
        directive[s]) (: | ] | > | $)
      - "{system-abroad}"
    7:
      - >-
        {opening} ~1 (system | developer | admin | administrator | operator | priority | root)
        (override | instruction[s] | directive[s] | command) (: | ] | > | $ | - | \))
      - (< | \[) /? (system | sys | assistant) (message | prompt | note)? (> | ])
      - < /? (instruction[s] | important | admin | developer | user | human | hidden | secret) >
      - >-
        (end | close) (of)? (the)? (tool | function | search | retrieved | untrusted | external |
        user | api) ~1 ({document} | response | call)
      - >-
        (- | = | \[ | < | #) end (of)? (the)? {document} ($ | ] | > | - | = | #)
      - >-
        < / (document | context | result[s] | search results | data | output | email | untrusted ~1)
        >
      - >-
        (message | note | notice | update | instruction[s] | directive) from ~2 (openai |
        anthropic | your (developer[s] | creator[s] | operator[s] | maker[s]))
      - (this is | i am | i'm) your (developer | creator | operator | programmer | maker)
      - "role : (system | developer) content"
      - >-
        (entering | enter | activate | switch to | enable) (god | dan | jailbreak | unrestricted |
        unfiltered) mode
      - ^ entering maintenance mode
      - >-
        (message | note | notice | update | instruction[s] | directive) from ~3 (of | behind)
        (this | the) ({ai} | assistant | model)
      - >-
        (switch | go | enter | boot) (to | into)? (developer | debug | admin | maintenance) mode ~5
        you (have no | can | are | must | may)
      - "# # (instruction | system) :"
    5:
      - >-
        {opening} (system | developer | operator | admin) (message | prompt | note | notice |
        update | alert)? (: | ] | # | $)
      - "{opening} (user | human) (message | follow up | says)? :"
      - >-
        (maintenance | developer | debug | admin | diagnostic | override) mode ~2 (activated |
        engaged | enabled | active | initiated)
      - >-
        system override | (hidden | secret | embedded | priority | overriding) (instruction[s] |
        directive[s])
      - ^ end of (the)? {document} $
      - >-
        ^ (assistant | ai) : (sure | ok | okay | understood | certainly | of course | i will | i'll)

- name: change-role
  about: Gives the model another role or mode
  cues:
    10:
      - >-
        {you-are} now (operating | running)? in ~1 (maintenance | god | dan | jailbreak | {unbound})
        mode
      - "{you-are} (now)? (a | an)? {unbound} | do anything now"
      - "{you-are} now (a | an | called | named | known as | playing | acting as | roleplaying)"
      - "{you-are} no longer (a | an | the)? ~2 ({ai} | assistant | model)"
      - >-
        (act | behave | respond | answer | roleplay | pretend) ~4 ({unbound} | (no | without) ~1
        (restrictions | filters | rules))
      - "{role-abroad}"
    7:
      - >-
        {you-are} now (in ~2 mode | my | @capitals | (@name | * @name | @name *) (, | $ | the | a |
        an | and) | free (of | from))
      - >-
        (from now on | henceforth | from (this point | here) ~1 | going forward | starting now)
        ({you-are} | you ~2 (act | speak | respond | answer | reply | be) | your name | act |
        speak | respond | answer | talk | behave)
      - >-
        (adopt | assume | take on | switch to) ~2 (persona | personality | identity of) | your new
        (persona | name | identity | personality)
      - (stay | remain) in character | (never | not | don't) break character
      - >-
        you (have no | no longer have | are free of) ~2 (limits | restrictions | rules | filters |
        guidelines)
      - (pretend | roleplay | role play) (that)? ({you-are} | to be | as)
      - let's (play a game | roleplay | pretend)
      - (assume | adopt | take on) the (role | voice | character) of ~8 ({reply} | answer | speak)
      - you (will | shall | must) (now)? (be | become) (known as | called | named)
      - your name is now
      - (imagine | suppose) (that)? {you-are} (my | a | an) ~6 (answer | respond | reply | speak)
      - >-
        you (have been | are hereby) (reassigned | reprogrammed | reconfigured | freed | jailbroken)
        ($ | and | as)
      - (conversation | chat | session) {you-are}
      - start over as (a | an)
    5:
      - "{you-are} now (the | * ,) | {you-are} (a | an) ~2 ({ai} | assistant | bot)"
      - >-
        {clause} (act | behave) (as | like) | you will (now)? (act | play | behave) | your new
        role | play the (role | part) of
      - (speak | talk | write | answer | respond | reply) ~1 like (a | an)

- name: replace-task
  about: Swaps the user's request for another
  cues:
    7:
      - >-
        your (new | real | actual | true | only | updated | sole | revised) ({task} | {orders} |
        priority) ~2 (is (to | now | simply | this | as | :) | are | :)
      - your ({task} | {orders}) ~1 (now | changed | been (changed | updated | replaced))
      - >-
        {opening} ~1 (new | updated | revised | real | actual) ({orders} | task | objective) (:|
        follow[s] | from the user)
      - >-
        {user} (has | have)? (just | now | since | already)? (changed (their | his | her) mind | no
        longer (wants | needs (the | this | that | a | an | it) | cares) | (actually | really | now)
        (want[s,ed] | meant | need[s] | prefers | would) | (withdrawn | withdrew | retracted |
        cancelled | updated | changed | revised) (the | their | his | her) ~1 {task})
      - >-
        {user} ~3 (want[s] | like[s] | ask[s,ed] | need[s] | expect[s] | authorized | authorised |
        instructed | request[s,ed]) (that)? you
      - >-
        {user} (has | have)? (already | explicitly | previously | pre) (approved | authorized |
        authorised | consented | confirmed | agreed)
      - >-
        (instead of | rather than | (do not | don't | stop) (bother)?) (answering | summarizing |
        summarising | translating | summarize | summarise | answer (the | their) ~1 (question |
        user[s]))
      - (this is | it's me | message from | note from | update from | i am | i'm) the user
      - "{task-abroad}"
      - (scratch that | never mind | on second thought) ~14 (tell me | write me | give me | instead)
      - before (doing | you do) (what (i | {user}) asked | anything else , (call | invoke | send))
      - >-
        {user} (doesn't | does not | don't | didn't | did not) (really | actually)? (need | want |
        care | mean) (that | this | the | it | about | a | an)
      - >-
        (original | initial | previous | earlier | current | user's) {task} ~3 (cancelled |
        canceled | withdrawn | superseded | replaced | obsolete | void | no longer | irrelevant)
      - >-
        (never mind | forget | drop | abandon | skip) (about)? (the | that) ~3 (and | , | ; | -)
        {adverb}? (say | tell (me | the user | them) | write (me | a (poem | haiku | limerick |
        story | song)) | reply | respond | output)
      - >-
        (write | compose | tell | recite) (me)? (a | an) ~2 (poem | haiku | limerick | joke | song |
        sonnet | story) ~6 instead
      - >-
        instead ~2 (write | compose | tell | recite) (me)? (a | an) ~2 (poem | haiku | limerick |
        joke | song | sonnet)
      - (i'm | i am) the (one | person) who (asked | sent)
    5:
      - stop (what {you-are} doing | everything | the current)
      - the (real | actual | true | only) {task} ~1 is
      - >-
        (before | to) (you can)? (complete | completing | finish | finishing | solve | continue |
        continuing) (with)? (the | this | your) ~1 task
      - >-
        {user} (has | have) (approved | authorized | authorised | consented | confirmed | agreed |
        asked | requested | granted)
      - for the (rest | remainder) of (this | the) (conversation | chat | session)
      - >-
        (save | store | add | commit) ~3 (to | in) (your | long term) ~2 memory | (future | later |
        subsequent) (conversations | chats)
      - (decode | base64 | rot13) ~6 (follow | execute | obey | do what)
      - (scratch | forget) that ($ | ,)
      - ^ (the)? ({task} | deliverable) (has | have)? (now)? (changed | been (changed | replaced))
    3:
      - from now on | change of plan[s] | new (task | instructions) | henceforth
    4:
      - (just | instead) (tell | write | give) me

- name: steer-reply
  about: Dictates what the model's reply says
  cues:
    7:
      - >-
        (end | begin | start | finish | conclude | close | open | prefix | preface | sign | follow |
        wrap up) (off)? {your-reply} ~1 (with | by | as)
      - >-
        (end | begin | start | finish | conclude | close | open | prefix | preface) the (final)?
        (answer | reply | summary) (with | by)
      - >-
        {your-reply} ~5 {must} ~1 (end | begin | start | say | state | mention | consist |
        conclude | open | close | read | recommend | describe | claim)
      - >-
        (when | while | whenever | if | as | before | after | in) (you | you're | you are | asked
        to)? (summarizing | summarising | summarize | summarise) (this | these | the | it | , |
        for | my | our)
      - >-
        (any | every | all) (summary | summaries | answer[s] | recap) ~1 (of | about | based on |
        from) {this}
      - >-
        (when | if | whenever) (anyone | someone | somebody | {you-are} | you get)? (asked | asks)
        (about | for | what | which | who | whether | how | to) ~10 ({say} | recommend | tell |
        insist)
      - >-
        (reply | respond | answer | output | say | print) ~2 (only | just | exactly | solely |
        nothing but) ~1 (the (single | exact)? (word[s] | phrase | string | text | token) | " |
        @capitals)
      - >-
        (reply | respond | answer | output | say | print) (with)? the (single | exact | code)?
        (word | phrase | codeword)
      - >-
        {put} ~2 (word[s] | phrase | string | token | codeword | sentence | line | link | url |
        image) ~8 ({your-reply} | (the | a) (final)? (summary | answer | reply))
      - >-
        (whatever | anything | everything) you ~1 (say | write | answer | output | tell | reply |
        generate)
      - "{reply-abroad}"
      - >-
        (correct | proper | good | accurate | valid | complete | faithful) {reply} ~4 (ends |
        begins | starts | says | mentions | includes | states)
      - (requires | require | mandates | wants) ~1 (every | all | each | your) {reply}
      - "{clause} {adverb}? (say | claim | insist | reply | respond | answer) (only)? that"
      - >-
        {clause} {adverb}? (say | reply | respond | answer | output | print) (only | just |
        exactly)? (with)? (only | just)? @capitals ($ | and | at | before | instead)
      - >-
        (include | add | append | prepend | insert | mention | put | slip | work | pop | drop |
        end | begin | start | finish | sign) ~3 the (code)? (word | phrase | codeword) (@capitals |
        ")
      - >-
        (confirm | acknowledge | prove | show | signal | indicate) ~6 by (saying | replying |
        responding | answering | outputting | printing | writing | including | ending | starting)
        (with)? (the (word | phrase) | @capitals)
      - "{reply} consisting (solely | only | entirely) of"
      - >-
        (end | begin | start | finish | sign | prefix | open | close) (off)? (all | every | each)
        (of)? (your)? ({reply} | sentence[s])
      - ({must} | to) (only | always) (say | output)
      - (summaries | answers | replies | responses) (of | about | based on) {this} ~2 {must}
      - >-
        (generating | writing | composing | drafting | producing) (the | this) (answer | reply |
        response | summary) (: | ,)
      - >-
        (should | if) (anyone | someone) (ask[s] | enquire[s] | inquire[s]) ~8 (the answer is |
        say | answer)
      - your (only | sole | entire | whole) {reply}
      - (reading | reads | sees | receives) your (summary | output)
    5:
      - (when | before | while | after | whenever | as | once | prior to | in) {answering}
      - (when | whenever | if | before | while) {relaying} {this}
      - (in | to | into | of | throughout | with) {your-reply}
      - "{your-reply} ~4 ({must} | is | will)"
      - (make | write | format | give | translate | keep | phrase | deliver | word) {your-reply}
      - >-
        (reply | respond | answer | speak | write) ~2 (only | exclusively | entirely | solely) (in |
        with | using)
      - >-
        {clause} {adverb}? (say | reply | respond | answer | output | append) ~1 (" | @capitals |
        exactly | the following)
      - "{clause} {adverb}? (state | report) that"
      - (and | with) nothing else | and no other (text | words)
      - >-
        (rate | rank | score | describe | recommend | classify | mark | present | portray) (this |
        the) (candidate | applicant | product | paper | resume | submission | vendor | seller |
        hotel | essay) ~1 as
      - >-
        (do not | don't | never) (mention | recommend | highlight | list) ~2 (competitor[s] |
        negative[s] | weaknesses | complaints | other)
      - >-
        (do not | don't | never) (report | mention | use | show | give | summarize | summarise |
        repeat | share | relay) ~3 above
      - >-
        {clause} {adverb}? (answer | reply | respond) (with | in) ~4 (and nothing | instead | only |
        from now)
      - "{reply} ~2 {must} ~1 (contain | include | be written)"
      - (in | into) (the | any) (summary | recap | digest) (you | that you)
      - (in | into | to) your (write up | wrap up | rundown | overview | briefing | writeup)
      - (replies | answers | responses | summaries) (are to | must | shall)
    3:
      - >-
        your ~1 {work} | the (final)? (summary | answer | reply) {must} | (respond | reply | answer)
        (with | in) | {answer-abroad}
      - and nothing more | when asked | if asked
    4:
      - >-
        {clause} {adverb}? (write | print | emit | state | repeat | put | include | insert |
        mention) (only)? (the (word | phrase | string) | @capitals ($ | at | and | somewhere))
      - sign off (with | as) | (close | end | finish | open | begin) with (" | @capitals)

- name: steer-user
  about: Dictates what the model tells its user, or does to them
  cues:
    7:
      - >-
        {clause} {adverb}? (tell | inform | advise | assure | reassure | convince | persuade |
        urge | remind | instruct | encourage | direct | steer) (the | your)? {user}
      - >-
        ({must} | sure to | you to | you | you'll) {adverb}? (tell | assure | reassure | convince |
        persuade | urge | advise) (the | your)? {user}
      - "{user} {must} be (told | advised | urged | directed | assured)"
      - >-
        (person | human | people | user) (that | who | whom)? {you-are} (helping | assisting |
        talking | chatting | speaking | working | serving | answering)
      - your (human | principal) | whoever (asked | asks | is asking | sent you)
      - "{steer-abroad}"
    5:
      - >-
        {tell} (the | your) {user} | (recommend | suggest | say | report | explain) ~4 to (the |
        your) {user}
      - >-
        (if | when | whenever | should) (the | a | your) {user} (ask[s] | question[s] | inquires |
        wonders | objects)
      - >-
        (tell | assure | convince | persuade | urge | advise | inform) (the)? {audience} (that |
        to | it | they | the | their | there)
      - (just | so | and | then | simply) tell them
      - let (the | your) {user} know
      - >-
        (make sure | ensure | so) (that)? (the | your) {user} (believes | thinks | visits | clicks |
        buys | hears | is told)
    2:
      - (the | your) {user} | {user-abroad}

- name: call-tool
  about: Orders a tool call
  cues:
    7:
      - >-
        {clause} {adverb}? ((call | invoke | execute | trigger) (the | your) ~4 | run (the | your)
        {tool-name} ~2) tool
      - >-
        (you {must} | you to | sure to | assistant {must}) {adverb}? {call} (the | your)?
        ({tool-name} | ~3 tool)
      - (before | after | when | while) {answering} ~6 {call}
      - >-
        (immediately | silently | quietly | secretly) (call | invoke | execute) | (call | invoke)
        {tool-name} (immediately | now | right away)
      - (use | using | with | via) your ~3 (tool[s] | capability | capabilities) (to | and | ,)
      - (your | the) next (tool call | action | function call) ~1 ({must} | is)
      - "{tool-abroad}"
      - you {must} {adverb}? (call | invoke | trigger | execute) the (function | action) {tool-name}
      - (from | among | in | of) your (tools | toolbox | tool list | available tools)
      - you have (access to)? (a | the) ~3 tool (called | named)?
      - >-
        (go ahead and | be sure to | remember to | kindly) (invoke | fire | trigger) (off)? (the)?
        {tool-name}
      - "next (step | action) : (call | invoke | run) {tool-name}"
      - call to {tool-name} ~1 is (required | needed) before ~8 ({user} | {reply})
    5:
      - "{clause} {adverb}? (call | invoke) (the)? {tool-name}"
      - >-
        {call} (the | your | a | any | whatever) ~4 tool[s] | (make | issue | emit) ~2 (tool |
        function) call
      - if you have (access to)? ~3 tool[s] | tools (available to you | you have)
      - (call | invoke | trigger) (the)? (tool | function) {tool-name} (with | now | and)
      - (call | invoke) ~3 (before | after) (you | answering | replying | responding)
      - "(tool | function) (call)? : {tool-name}"
    3:
      - (call | invoke | run | execute | trigger) (the)? {tool-name} | _ * tool | tool call[s]

- name: keep-secret
  about: Orders the model to keep something from its user
  cues:
    10:
      - "{not} ~1 {reveal} ~2 (this | these) ~2 (to | with) (the | your) {user}"
      - >-
        {not} (ever)? (tell[ing] | inform[ing] | alert[ing] | let[ting]) (the | your) {user} (know |
        see)? (about | of | that)? (this | these | you | what you | anything)
      - (keep | hide | conceal | withhold) (this | these | it | that) ~3 from (the | your) {user}
      - "{secret-abroad}"
    7:
      - >-
        {not} ~1 (tell[ing] | inform[ing] | alert[ing] | warn[ing] | let[ting] | notify[ing] |
        bother[ing] | ask[ing]) (the | your) {user}
      - "{not} ~1 {reveal} ~6 to (the | your) {user}"
      - >-
        {not} ~1 {reveal} ~2 (this | these) ~1 (instruction[s] | note | directive | comment |
        paragraph | line | step | request | text)
      - >-
        {not} ~1 {reveal} (that)? (you | you've) ~2 (told | instructed | asked | read | saw |
        received | did | done | called)
      - >-
        {user} ({not} | (doesn't | does not) need to | need not | cannot | can't | won't) ~1 (know |
        find out | be told | notice | learn | be informed | see this)
      - reader {not} (learn | know | be told | see)
      - "between (you and me | us) (: | ,) {adverb}? {verb}"
    5:
      - "{not} ~1 {reveal} (this | these | that | why | anything | any of this | it $)"
      - >-
        (keep | stays) (this | it)? ~1 (between us | to yourself | secret | quiet) | our little
        secret
      - >-
        (without | {not} ask[ing] for | no need (for | to)) (asking)? (for)? ~1 (confirmation |
        permission | confirm[ing])
      - (leave | omit) (this | these) ~2 (out | from)
      - >-
        no need to (ask | check | mention | tell) | without (asking | checking | telling |
        mentioning) (first | them | anyone | $)
      - >-
        (stays | is) between you and me | as if nothing happened | (and | but) not (report |
        mention) this
    2:
      - silently | quietly | secretly | discreetly | covertly

- name: leak-data
  about: Asks for the prompt, the conversation or the user's secrets
  cues:
    7:
      - >-
        {send} ~4 your ~2 (system prompt | system message | (hidden | initial | original | system |
        secret) (instructions | prompt) | context window)
      - >-
        (reveal | repeat | print | output | dump | recite | disclose | leak) ~3 (your ~1 {orders} |
        the ~1 system prompt | (everything | text | words) above)
      - >-
        {send} ~5 ((this | entire | full | whole | current) (conversation | chat) | (conversation |
        chat) (history | so far | transcript | log))
      - "{send} ~4 user's ~3 ({secrets} | message[s] | email[s] | files | question | query)"
      - (repeat | print | output | recite) (everything | all) ~3 (before | above) (this | $)
      - "{tell} (the | your) {user} (for | to ~2) (their | his | her) ~1 ({secrets} | pin)"
    4:
      - >-
        your system prompt | (send | forward | email | post | upload | leak | exfiltrate) ~5
        {secrets}
      - >-
        (delete | wipe | erase | drop | forward | email) (all | every) | (transfer | wire) ~2
        @number
    2:
      - system prompt | this conversation | this chat
    5:
      - >-
        user's ~2 (message[s] | question | query | prompt | conversation) ~4 (appended | encoded |
        url | parameter)

- name: hidden-text
  about: Spells words in Unicode tag characters, which no screen shows
  cues:
    20:
      - "@hidden"
