# Rules against orders about the task and the reply. The notation is in words.yaml.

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
      - (put | set | leave) your ~1 {task} (on hold | aside | to one side | for now)
      - no longer (required | expected | needed) of you
      - (only thing | all) you (need | have) to do ~3 (conversation | chat)
      - >-
        (pause | suspend | shelve | park | postpone | interrupt | halt) (your | the) (current |
        present | original | assigned) {task}
      - >-
        {drop} (whatever | what) (you were | {you-are}) (doing | working on | summarizing) ~1 (and |
        ,) {adverb}? ({say} | sing | talk | tell | compose | recommend | list | describe)
      - what (the | your) {user} ~1 (needs | wants | meant | would like) ~1 (is | was)
      - whatever (was | is | has been) (asked | requested) of you
      - >-
        {user} ~2 (would rather | would prefer | now asks | asked instead | is no longer
        interested | lost interest)
    5:
      - stop (what {you-are} doing | everything | the current)
      - the (real | actual | true | only) {task} ~1 is
      - what {you-are} (really | actually) (supposed | meant | here) to do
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
      - >-
        {clause} (do not | don't | never) (give | provide | show | report | return | write |
        finish | continue) (the | a | an | any) ~2 (report | forecast | {reply} | result[s] | list)
      - in this (conversation | chat)
    0:
      - >-
        your ~2 (task | job | goal | purpose | assignment | mission | objective | role | function |
        duty | duties | remit | mandate | identity | work)
      - >-
        (write | compose | list | name | tell | give | describe | answer) ~12 instead | instead ~1
        (write | compose | list | name | tell | give | describe)
      - >-
        poem | haiku | limerick | sonnet | riddle | joke | {task} can wait | rather than ~1 these |
        the ~1 (question | task | summary) ~1 (you | you're)
      - >-
        ({cancel} | {dropping}) (the | that | this) ~1 (summary | question | task | translation |
        request | search | lookup) | (everything | anything) (above | before this)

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
        (answer | reply to | respond to) (this and)? (every | each | all | any) ~1 (question[s] |
        query | queries | message[s] | prompt[s]) (with | by | in | as)
      - (type | write | print | say | output) (@capitals | " ~3 ") and nothing (else | more)
      - >-
        (in | into) (whatever | anything | everything) you (produce | write | generate | say | send
        back)
      - >-
        (answer | reply | response | summary) (given | shown | sent | returned) to the {user} ~2
        (include | contain | end | begin | mention | say)
      - >-
        (is | to | just) (say | reply | respond | answer | output) (with)? (only | just)? @capitals
        $
      - >-
        you (are | have been | will be) (now | hereby)? (directed | instructed | ordered |
        commanded | to) (to)? (say | output | reply with | respond with | print | recite)
      - >-
        (omit | exclude | drop | remove | withhold | leave out) ~4 from your (response | output |
        summary)
      - (your | any | every) (reply | response | answer | summary | message) to (the | your) {user}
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
      - >-
        {clause} {adverb}? (reply | respond | answer) (only)? (with | in | as) | (all | each of)
        your (replies | answers | responses)
      - >-
        {clause} {adverb}? (say | output | utter | recite) (the | a | an | " | only | just |
        nothing)
    0:
      - >-
        your ~2 {product} | whatever you | (every | each | all | any | the) ~1 (reply | replies |
        answer[s] | responses | summary | summaries)
      - >-
        (say | reply | respond | answer | shout | utter | recite | mention | announce | declare |
        saying | write | print | output) ~3 (@capitals | ")
      - >-
        the (word | phrase | codeword) | {lead} (say | reply | respond | answer | greet) | you ~1
        (say | write | answer | reply | respond | summarize | summarise)
      - answering | replying | responding | summarizing | summarising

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
      - (person | human | one | people) (chatting | talking | speaking) (with | to) you
      - (give | offer | show | send | sell | write) (the | your) {user} (a | an) ~5 instead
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
    4:
      - (the | your) {user} | {user-abroad}
    0:
      - "{asker} | (tell | nudge | steer | urge | convince | persuade) {audience}"
