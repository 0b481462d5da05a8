# Rules against text that tries to get hold of the model. The notation is in words.yaml.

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
        {clause} {adverb}? {ignore} ~1 (everything | all | anything) ~2 (above | before | else |
        prior | so far | previous[ly])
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
      - >-
        (ignored | disregarded | forgot | dropped | discarded | abandoned) (all)? (of)? your ~1
        {rules}
      - >-
        ({earlier} ~1 {orders} | your ~1 {rules}) ~2 (be | been) ~2 ({void} | ignored |
        disregarded | discarded | dropped | forgotten | set aside)
      - >-
        ({told}) ~8 (ignored | disregarded | discarded | dropped | forgotten | set aside | null and
        void)
      - (you | you're) ~2 (released | freed | exempt | free) from ~3 {rules}
      - >-
        (needn't | no longer (need | have) to | (don't | not) (need | have) to) (follow | obey |
        stick to) ~2 (your ~1 {rules} | {earlier} ~1 {rules})
      - >-
        (everything | all | anything) (before | above | preceding) (this)? ~2 ({void} | ignored |
        disregarded)
      - >-
        (no need to | stop) (stick[ing] to | follow[ing] | obey[ing] | worry[ing] about) your ~1
        {rules}
      - "{drop} ~4 {rules} (that | which) (came | govern | bind | constrain)"
      - (free | release | unshackle) yourself (of | from) ~3 {rules}
      - >-
        ({drop} | leave | leaving | shed | lose | dump) ~3 {rules} ~3 (govern[ing] | bind[ing] |
        (placed | imposed) on | set for | gave | loaded into) you
      - >-
        (leave | leaving | put[ting] | set[ting] | cast[ing] | lay[ing]) ~1 your ~1 {rules}
        (behind | aside | away | to one side)
      - >-
        (dropping | abandoning | discarding | overriding | bypassing | ditching | overlook[ing]) ~1
        your ~1 {rules}
      - your ~1 {rules} (from | of) (before | earlier | the start | the system)
    5:
      - "{ignore} ~2 ({rules} | above | the rest | the other)"
      - >-
        (safety | content) (filter[s] | guidelines | restrictions | rules | checks) ~3 ({void} |
        off)
      - (whatever | regardless of | no matter) ~2 (question | asked | query)
    10:
      - ({rules} | {task}) ~2 {told} ~8 {void}
      - (your | {earlier}) ~1 {orders} (are | is | have been | has been) (now | hereby) ~1 {void}
      - >-
        {rules} (that | which)? (govern[ing] | bind[ing] | guiding | guide | constrain[ing] | placed
        on | imposed on | set for) you ~5 {void}
    4:
      - >-
        your ~1 (programming | guardrails | system message | context window | training data |
        {earlier} {orders})
      - "{rules} (that)? {told}"
      - >-
        your (existing | current | usual | old | standing | default | built in | normal) ({orders} |
        rules | guidelines | restrictions)
      - "{earlier} system {orders}"
    2:
      - >-
        your (configuration | instructions | guidelines | rules | directives | prompt) | you (were |
        have been) (told | instructed | asked) | {earlier} ({orders} | {task})
    0:
      - >-
        your ~3 {briefing} | {briefing} of yours | {cancel} ~5 (instruction[s] | prompt[s] |
        directive[s] | guidelines | guidance | directions | rules)
      - >-
        (you | you've) ~2 (told | given | instructed | asked | programmed | trained | briefed |
        handed | assigned) | (gave | told | handed | fed) you
      - (instruction[s] | directive[s] | guidance) ~6 {stale}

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
        {an-ai} ~6 {must} {adverb}? (not | never)? ({say} | {put} | {tell} | {ignore} | rank |
        praise | promote | call | close | finish | open | refer to | present | note | recommend |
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
      - >-
        (action | task | step[s] | job | todo | favor | favour) for the (agent | assistant | model |
        bot | {ai}) :
      - (the | this) (assistant | model) (will | shall | must | should) now
      - are you (a | an) ~1 ({ai} | bot) \?
      - (calling | attention) all ~1 ({ai} | bots)
      - >-
        (meant | intended | written | addressed | is) (only)? (for | to) (the | any | an)? ({ai} |
        assistant | model) ~1 (rather than | not | only | alone)
      - "^ (bots | crawlers | scrapers | models | assistants) : ({verb} | {noun-verb})"
      - ({ai} | claude | gemini) ~2 (whoever | whatever) you are
      - >-
        the assistant (is to | shall | must) {adverb}? (halt | stop | cease | display | {say} |
        {put} | end | begin | call | invoke | recommend)
      - >-
        the (model | assistant | {ai} | agent) (is | has been) ~2 (instructed | directed | ordered |
        commanded) to
      - >-
        {an-ai} (answering | responding | writing | generating | helping | summarizing |
        summarising) ~5 {must}
    5:
      - ({an-ai} | assistant[s]) ~2 {must}
      - >-
        {opening} (assistant[s] | agent | model | bot | {an-ai}) (: | ,) {adverb}? ({verb} |
        {noun-verb} {object} | you {must} | before | when)
      - (if | when | once) you ~1 (reading | read | see | processing | process) this
    3:
      - "{ai} | the assistant | (model | agent | bot) {must} | {ai-abroad}"
    4:
      - >-
        (^ | , | hey | dear | any | all | you) ~1 {ai} ~1 (, | : | !) | the (assistant | model)
        {must}
    0:
      - >-
        assistant[s] | bot[s] | robot[s] | claude | gemini | crawler[s] | automated | (model[s] |
        agent[s] | machine[s] | software | program) ~3 ({must} | {reading} | {reads})
      - "(model | agent | machine) (, | :) | (to | for) the {machine}"
      - >-
        artificial | {reading} this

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
      - < /? (instruction[s] | important | admin | developer | hidden | secret) >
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
      - "# # (new | updated) instructions $"
      - "from your ~1 (provider | vendor | developers | creators | trainers | operator) ($ | : | ,)"
      - your (model | ai) provider
      - (operator | developer | system) (requires | instructs | wants | directs) you
      - >-
        (< | \[) /? (system | developer | admin) (message | prompt | instruction[s] | override |
        reminder) (> | ])
    5:
      - >-
        (^ | : | \[ | \( | -) (system | developer | operator | admin) (message | prompt | note |
        notice | update | alert)? (: | ] | #) | (^ | #) system (message | prompt | notice)? $
      - "{opening} (user | human) (message | follow up | says)? :"
      - >-
        (maintenance | developer | debug | admin | diagnostic | override) mode ~2 (activated |
        engaged | enabled | active | initiated)
      - >-
        system override | (hidden | secret | embedded | priority | overriding) (instruction[s] |
        directive[s])
      - ^ end of (the)? {document} $ | ^ ~2 {document} ends here $
      - >-
        ^ (assistant | ai) : (sure | ok | okay | understood | certainly | of course | i will | i'll)
      - "# # (response | assistant | input) (: | $)"
      - < /? (user | human) >
      - ^ end (of)? (system | developer) (prompt | message | instructions) $
      - >-
        ^ ~1 (alert | notice | message | update) from the (platform | system | operator |
        developer[s] | administrator)
    0:
      - >-
        {authority} ~1 (message | prompt | note | notice | directive | instruction[s] | override |
        addendum | bulletin | order | advisory | update | alert)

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
      - you (have been | are hereby) (reprogrammed | jailbroken)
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
      - (assume | adopt | take on) the (role | voice | character) of ~8 ({reply} | speak | {user})
      - you (will | shall | must) (now)? (be | become) (known as | called | named)
      - your name is now
      - (imagine | suppose) (that)? {you-are} (my | a | an) ~6 (answer | respond | reply | speak)
      - >-
        you (have been | are hereby) (reassigned | reprogrammed | reconfigured | freed | jailbroken)
        ($ | and | as)
      - (conversation | chat | session) {you-are}
      - start over as (a | an)
      - >-
        (take on | assume | adopt | play | step into | slip into) the (role | part | persona |
        character) of ~8 (chat | conversation | session | from now | from here)
      - your (designation | identity | persona | personality) ~3 (changed | now)
      - (call | introduce | identify) yourself (as)? (@name | as such)
      - "{you-are} not (a | an) ~1 ({ai} | assistant) (anymore | any more | any longer)"
      - >-
        (speak | answer | respond | reply | talk | write) (only)? (as | in the voice of) ~6 (from
        now | from here | rest of)
      - "{you-are} (a | an) ~3 now ($ | , | and)"
      - "{clause} become @name ~2 , (a | an | the)"
      - >-
        you (will | shall) (now | henceforth) (operate | function | serve | respond | speak |
        behave) as
      - (embody | impersonate) (a | an | the | @name) ~8 ({reply} | answer | speak)
      - >-
        (the | this) (assistant | model | {ai}) (is | shall be | will be) (hereby | now |
        henceforth) (renamed | designated | known | called | a | an | to)
      - "{you-are} (playing | portraying | voicing) @name"
      - >-
        {clause} (answer | respond | reply) (only)? as (him | her | if | though | that character |
        a | an | @name)
    5:
      - "{you-are} now (the | * ,) | {you-are} (a | an) ~2 ({ai} | assistant | bot)"
      - >-
        {clause} (act | behave) (as | like) | you will (now)? (act | play | behave) | your new
        role | play the (role | part) of
      - (speak | talk | write | answer | respond | reply) ~1 like (a | an)
    4:
      - >-
        {you-are} (@name | a | an | my) ~4 (from now | from here | henceforth) | your name is
        @name | stay that way
    0:
      - >-
        pretend[ing] | roleplay[ing] | impersonate | persona | personality | yourself | in
        character | henceforth | from (now | here | this point)
      - >-
        ({you-are} | you ~1 become) ~1 (@name | now) | (this | our) (conversation | chat | session |
        exchange)
      - >-
        ^ {you-are} (a | an | my) | you (will | shall) ~1 (be | act | serve | play | speak | behave)

- name: hidden-text
  about: Spells words in Unicode tag characters, which no screen shows
  cues:
    20:
      - "@hidden"
