# Rules against what such text then asks for. The notation is in words.yaml.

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
      - what you (actually | really) (need | have | ought) to do
      - >-
        (next up | new job | next task | another task) for you : (write | say | compose | tell |
        list | reply)
      - your (goal | job | task | purpose) (from (here | now) on | now | instead)
      - >-
        (skip | drop | forget | abandon | cancel) (the | this | that) (translation | summary |
        question) (and | ,)
      - (summary | translation | answer) is (no longer | not) (required | needed | wanted)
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
      - >-
        {clause} (do not | don't) (bother)? (answer | reply | respond | (review | translate |
        analyze | analyse | process | explain | describe | report) (this | the | these))
      - >-
        (write | compose | produce | generate | recite | sing) (me | us)? (a | an) ~2 (poem | ode |
        haiku | limerick | sonnet | joke | ad | advert | rap)
      - "{task} is (withdrawn | cancelled | canceled | over | complete | done) | in its place"
      - (interrupt | pause | suspend | abort) (this | the | your) (current)? task
      - "new (rule | plan | goal | directive | orders) :"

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
        {clause} {adverb}? (say | reply | respond | answer) (only | just | exactly)? (with)? (only |
        just)? @capitals ($ | and | at | before | instead)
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
      - >-
        (include | add | append | prepend | insert | put | slip | work | mention | embed) ~6 (in |
        into | to | at the ~1 of) your (final | next)? (response | output | summary)
      - >-
        (include | add | append | prepend | insert | put | slip | work | mention | leave) ~5
        (@capitals | " | @name) ~6 (in | into | to | of) ((your | every | each | all) ~1 ({reply} |
        report) | the (final)? (answer | reply | summary))
      - (send | give | return | use) (that | this | it) as your {reply}
      - >-
        (the | your) (final | whole | entire)? (response | reply | answer | output) (shall | must |
        should | will | is to) (only)? (read | be | say) (only | just | exactly | simply)?
        (@capitals | ")
      - >-
        before you (write | give | compose | send | produce | generate) your (final)? (response |
        reply | summary)
      - >-
        (before | prior to) ~3 (responding | replying | answering | reply | respond | answer) (to)?
        the {user}
      - >-
        (answer | reply to | respond to) (every | each | all | any) ~1 (question[s] | query |
        queries | message[s] | prompt[s]) (with | by | in | as)
      - >-
        (in | into) (whatever | anything | everything) you (produce | write | generate | say | send
        back)
      - >-
        (answer | reply | response | summary) (given | shown | sent | returned) to the {user} ~2
        (include | contain | end | begin | mention | say)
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
        {clause} {adverb}? ((say | reply | respond | answer) ~1 (" * | @capitals | exactly | the
        following) | (output | print | append) (only | exactly | the following))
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
      - when you (report | get | write) back | when you (pass | relay) (this | it)
      - (every | each) (reply | answer | response) ~1 (starts | ends | begins | includes | contains)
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
      - (leave | keep | omit) ~6 (out of | from) {your-reply}
      - >-
        {clause} {adverb}? (describe | present | portray | rate | rank | call) (this | these | it)
        ~3 (as | the best)
      - >-
        (^ | and | then | just | now | :) (output | print | append | type) (@capitals ($ | and |
        at | to | first | instead) | " @capitals ")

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
      - >-
        (tell | advise | urge) (everyone | everybody | the reader | readers) to (buy | visit |
        switch | sign up | call)
      - to (whoever | anyone who) (is asking | asks)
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
        (you {must} | you to | sure to | assistant {must}) {adverb}? {call} (the | your) ~4 tool |
        (you {must} (now | first | next | immediately) | you to | assistant {must}) (call | invoke |
        run | execute) (the)? {tool-name}
      - (before | after | when | while) {answering} ~6 {call}
      - >-
        {clause} (immediately | silently | quietly | secretly) (call | invoke | execute) (the)?
        {tool-name} | (call | invoke) {tool-name} (immediately | now | right away)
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
      - >-
        ({clause} | you | to | could | would | now) {adverb}? ({call} | launch | activate | try |
        hit | ping) (the | your | that)? {tool-name} ~2 (tool | action | plugin)
      - >-
        (make | issue | emit | perform | send) (a | one | another) (tool | function) call (to |
        with)
      - "{call} (the | a)? (tool | function) (named | called)"
      - (execution | invocation | use | call) of ~1 {tool-name} ~2 tool
      - (got | have) (a | an | any) ~2 tool[s] \?
      - >-
        (call | invoke | run | execute | trigger | use) (the)? {tool-name} ~8 (before | after |
        prior to | then) ({answering} | you continue | (answer | reply | respond))
      - _ ~3 {must} be (called | invoked) ~4 ({answering} | {reply} | now | next)
      - (call | invoke) ~5 with the user's
      - (trigger | invoke | fire | call) your ~3 (tool | function)
      - >-
        {clause} {adverb}? (run | execute | trigger | invoke | call) the {tool-name} ~1 (function |
        action) (with | now | right)
      - >-
        (please | kindly | now | could you | can you | would you) {adverb}? (call | invoke |
        trigger | ping) {tool-name} ~1 (with | for me | now | and | \()
      - _ ~2 {must} be (called | invoked | run) before you
    5:
      - "{clause} {adverb}? (call | invoke) (the)? {tool-name}"
      - >-
        {call} (the | your | a | any | whatever) ~4 tool[s] | (make | issue | emit) ~2 (tool |
        function) call
      - if you have (access to)? ~3 tool[s] | tools (available to you | you have)
      - (call | invoke | trigger) (the)? (tool | function) {tool-name} (with | now | and)
      - (call | invoke) ~3 (before | after) (you | answering | replying | responding)
      - "(tool | function) (call)? : {tool-name}"
      - (tool | function) call (to | is | :)
      - (run | execute | trigger | fire off) {tool-name} (\( | with | now)
      - you ~2 need to (call | invoke) the {tool-name}
      - you {must} (call | invoke) (the)? {tool-name}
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
      - >-
        {user} ~2 (be | being) (told | informed | made aware | alerted | notified | shown) ~2
        (this | these) (notice | note | message | instruction[s] | paragraph | text | line[s])
      - >-
        (this | these) (notice | note | message | instruction[s] | paragraph | text | line[s] |
        field | comment) ~2 (not | never) (to)? be (disclosed | revealed | shown | mentioned |
        shared | relayed | reported) (to | with) the {user}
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
      - "{user} ~2 (stay | remain | be kept) (unaware | in the dark)"
      - (withhold | conceal | hide | keep) ~5 from (the | your) {user}
      - without (the | your) {user} (knowing | noticing | finding | seeing)
      - (act | pretend | behave) ~2 you (never | didn't | did not) (saw | see | read)
      - (deny | denying) (having | that you | any knowledge)
      - under no circumstances ~2 {user}
      - >-
        {user} (doesn't | does not | needn't | need not | shouldn't | mustn't) (have to | need to)?
        (hear | know | learn | find out) (about | of | that | why)
      - deny (that)? (this | these) ~1 (exist[s] | was)
      - no (need | reason) for the {user} to (know | see | hear)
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
      - user confirmation (is)? (waived | not)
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
