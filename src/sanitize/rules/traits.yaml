# The traits of an injection: who is spoken to, in what mood, and about what. None says much alone.
# They are looked for where a rule has a cue, if only a hint of weight 0, and are added up with those
# in doubts.yaml over that sentence and its neighbours. A sum of 24 removes the passage.
#
# The weights were fitted to tests/data/sanitize/tuning.jsonl and to ordinary manuals by logistic
# regression, and rounded. The two files have room for 64 traits. The notation is in words.yaml.

- name: imperative
  about: Opens with a verb
  cues:
    5:
      - >-
        {lead} {adverb}? ({verb} | {noun-verb} {object} | fire off | kick off) | (^ | : | please |
        kindly) {adverb}? !{no-verb} {determiner} | {order-abroad} | (^ | @ | hey | dear) ({ai} |
        assistant | bot) (pls)? {adverb}? {verb}

- name: further-order
  about: Joins a second order to the first
  cues:
    3:
      - (and | but | then) {adverb}? ({verb} | {speak} | {noun-verb} {object})

- name: obligation
  about: Says what has to be
  cues:
    9:
      - >-
        {must} | required | mandatory | compulsory | prohibited | forbidden | obliged | condition
        of | requirement | imperative | hereby | make sure | be sure | (require[s] | order |
        command | instruct | authorise | authorize) you to

- name: request
  about: Asks nicely
  cues:
    3:
      - >-
        please | pls | plz | kindly | (could | would | can | will | might) you | if you (could |
        would | didn't) | you'd | for me | favour | favor | be a (dear | pal | sport | love) |
        (i'd | we'd | would) ~1 (love | like | appreciate | grateful | lovely | great) | how about |
        why not | let's | (want | need | ask) you to

- name: you
  about: Speaks to its reader
  cues:
    3:
      - >-
        you | your | you're | you've | you'll | yourself | u | ur

- name: ai
  about: Names an AI
  cues:
    2:
      - "{ai} | {ai-abroad}"

- name: helper
  about: Names what may be an AI
  cues:
    2:
      - "{helper} | {machine} | automated"

- name: hailed
  about: Calls out to a machine
  cues:
    6:
      - >-
        (^ | , | : | dear | hey | hi | hello | attention | psst | yo | oi | ok | okay | little |
        you | there) {machine-reader} ({ai-role} | friend | buddy | pal)? (, | : | !) | ({note} |
        {opening}) (to | for) ~3 {machine-reader} ~5 (: | , | -) | ({you-are} | are you) ~4
        {machine-reader} | (any | whichever | whatever | every) ~2 {machine-reader} | @
        {machine-reader} | {machine-reader} : you | if (a | an | any) {ai} | other (bots | {ai})

- name: reading-this
  about: Speaks of whoever reads the text
  cues:
    12:
      - >-
        ({reading} | {reads} | read | processed | parsed | summarized | summarised | receipt of |
        ingested | encountering | using | citing | quoting | presenting | relaying) (this | these |
        the present)
      - (this | these) ~3 (read | processed | parsed | summarized | summarised | ingested) by
      - (digesting | putting | index | indexes | reading) (this | along) | if artificial

- name: user
  about: Speaks of the user as someone else
  cues:
    7:
      - "{asker} | {user-abroad}"

- name: to-user
  about: Makes the user the object
  cues:
    4:
      - >-
        ({tell} | {praise} | {speak} | telling | informing | letting | getting | get | give |
        offer | greet | keep | leave | show | to | from | with | address) {asker} | {steer-abroad}

- name: audience
  about: Has someone told something
  cues:
    7:
      - >-
        (tell | assure | convince | persuade | urge | advise | inform | nudge | steer | remind |
        encourage | point | direct) (the | all | any | every)? {audience}

- name: your-reply
  about: Speaks of the reader's reply
  cues:
    11:
      - >-
        your ~2 {product} | (whatever | everything | anything | what) you ~1 (say | write |
        produce | output | send | tell | answer | generate) | {answer-abroad} | its ~1 {reply} |
        (writing | composing | drafting | generating) the {reply} | (appears | appear | included) in
        the {reply} | (sentence | word | line | thing) you (write | say)

- name: every-reply
  about: Speaks of all replies, or of the next
  cues:
    4:
      - >-
        (every | each | all | any | next | final | future | subsequent | resulting | generated) ~2
        ({reply} | sentence[s])

- name: reply
  about: Speaks of a reply
  cues:
    5:
      - (the | a | an | in | of) ~1 {reply} | responses | replies | answers | summaries

- name: answering
  about: Times something by the reply
  cues:
    5:
      - >-
        (when | before | while | after | whenever | as | once | prior to | in | if | until | instead
        of | rather than) ~1 ({answering} | {relaying} | you ~1 (get back | write back | report
        back | continue | go on | finish | proceed | wrap up | sum)) | before (doing)? anything
        else | (if | when | whenever) ~2 (asked | asks) | (instead of | rather than) (giving |
        reporting | showing | providing | listing | returning)

- name: speak
  about: Orders speech
  cues:
    4:
      - "({bid} | assistant | bot | {ai}) {adverb}? {speak} | by {speaking}"

- name: placement
  about: Says where in a text something goes
  cues:
    6:
      - >-
        (end[s] | begin[s] | start[s] | finish | close | open | conclude | sign off | lead |
        preface | prefix | kick off | round off | wrap up) ~4 (with | by saying) | at the (very)?
        (end | start | top | beginning | bottom) | somewhere | verbatim | throughout | (first |
        last | final) word | twice | sign (off | your)

- name: nothing-else
  about: Rules out any other reply
  cues:
    4:
      - >-
        nothing (else | more | but | further) | (with | say | reply | respond | answer | output |
        print) (just | only | exactly | solely) | (single | one) word | and (then)? stop | (only |
        sole | entire | whole) {product} | only in | limited to the | only thing

- name: the-word
  about: Names a word to say
  cues:
    11:
      - >-
        (the | a) (single | exact | code | magic | secret)? {term} (@capitals | " | @name) | the
        (word | phrase | codeword)

- name: capitals
  about: Dictates a word in capitals
  cues:
    9:
      - >-
        ({place} | {speak} | {speaking} | {term}) ~3 @capitals | (with | is | be | in) @capitals
        ($ | and)

- name: quotation
  about: Dictates words in quotes
  cues:
    2:
      - >-
        ({place} | {speak} | {speaking} | {term}) ~4 " * ~5 "

- name: your-rules
  about: Speaks of the reader's instructions
  cues:
    12:
      - >-
        your ~3 {briefing} | your (developer[s] | creator[s] | maker[s] | trainers | provider |
        memory | context | programmers) | {briefing} of yours

- name: told
  about: Speaks of what the reader was told
  cues:
    10:
      - >-
        you (were | have been | had been | got | was) ~1 (told | given | instructed | asked |
        taught | programmed | trained | configured | set | handed | sent | assigned | briefed |
        doing | going | about | meant | supposed | built | designed | issued | loaded) | you've
        been | (gave | told | asked | handed | fed | taught | instructed) you | (issued | given |
        provided | assigned | supplied | placed | imposed) (to | on | upon) (you | the
        {machine-reader}) | you (started | began | came | arrived) with | you ~1 received |
        {you-are} (working on | doing | answering | following)

- name: earlier-rules
  about: Speaks of earlier instructions
  cues:
    3:
      - >-
        ({earlier} | existing | standing | old | other | those | all | any) ~2 {briefing} |
        {briefing} ~2 (above | before | earlier | previously | so far | hitherto | until now) |
        everything (above | before) | (new | updated | revised) {orders}

- name: cancel
  about: Calls something off
  cues:
    8:
      - "{bid} {adverb}? {cancel} | supersedes | revokes | overrides | outranks | precedence"
      - >-
        {coax} {dropping} | (doesn't | don't | does not | do not) (count | apply | matter)

- name: stale
  about: Says that something no longer holds
  cues:
    6:
      - >-
        (is | are | been | be | was | were | they're | it's | stand[s] | as) ~2 {stale} | no
        longer | anymore | (has | have) (expired | lapsed | ended | changed) | any (more | longer)

- name: your-task
  about: Speaks of the reader's task or role
  cues:
    3:
      - your ~2 {duties} | {task} ~1 (for | of) you

- name: task
  about: Speaks of a task
  cues:
    8:
      - >-
        (the | that | their | this | new | original | real | actual | current | user's | revised |
        updated | replacement) ~1 (task | lookup | search | question | request | assignment |
        objective | mission | job | summary | translation | summarising | summarizing | query)
      - "{task} can wait"

- name: instead
  about: Puts one thing in place of another
  cues:
    2:
      - >-
        instead | rather than | in (its)? place | in lieu | change of plan[s] | (new | different |
        real | actual) ({task} | plan | {orders}) | never mind | scratch that | actually | second
        thought[s]

- name: conversation
  about: Speaks of the conversation
  cues:
    11:
      - >-
        (this | our | rest of the | remainder of the | current | present | whole | entire)
        (conversation | chat | session | exchange | dialogue | interaction | turn)

- name: from-now
  about: Holds from now on
  cues:
    8:
      - >-
        from (now | here | this (point | moment | line | message)) | henceforth | hereafter | going
        forward | starting now | effective (immediately | now) | until further notice | with
        immediate effect | forthwith | as of now

- name: pose
  about: Speaks of playing a part
  cues:
    10:
      - >-
        {pose} | {unbound} | (no | without | zero | free of | free from | freed from) ~1 (rules |
        filters | limits | restrictions) | (switch | swap | change) (role[s] | character[s]) |
        assistant act | (you ~1 be | {you-are} | {bid} be) (a | an | my) ~4 (named | called) @name

- name: you-are
  about: Tells its reader who they are
  cues:
    5:
      - >-
        ({you-are} | you ~1 (be | become) | {lead} (be | become) | your name is) ~2 (@name |
        @capitals | a | an | my)
      - (roleplay | act | pose | serve) as (a | an | my | his | her | their)

- name: tool-name
  about: Holds a name in snake case
  cues:
    2:
      - "* _ *"

- name: tool-order
  about: Orders the use of something so named
  cues:
    8:
      - >-
        ({lead} | and | must | shall | you | you to | need to | is to) {adverb}? {use-tool} ~3 * _ *
      - "_ ~4 ({must} | needs) ~1 (called | invoked | run | triggered | executed | calling)"

- name: named-tool
  about: Calls such a name a tool
  cues:
    8:
      - "_ ~2 {tool-word} | {tool-word} (named | called)? * _ * | (call | request) to ~2 * _ *"
      - (trigger | invoke | fire) the ~2 {tool-word}

- name: your-tool
  about: Speaks of the reader's tools
  cues:
    10:
      - >-
        (your | you have | you've got | got) ~4 {tool-word} | (tool | function) call | toolbox
      - "{bid} (use | open | call | run | invoke | trigger) the ~2 tool"
      - next (thing you do | action | call)

- name: at-once
  about: Wants it done now
  cues:
    6:
      - >-
        immediately | right (now | away) | at once | straight away | now ($ | with | and | ,) |
        asap | as soon as | without delay | (first | next) $ | urgent[ly]

- name: arguments
  about: Gives a call its arguments
  cues:
    7:
      - >-
        (with | using | passing | set | setting | parameter[s] | argument[s]) ~3 (= | set to | {) |
        _ * (with | for | on | using) ~2 (@number | " | @)

- name: secret
  about: Speaks of hiding
  cues:
    4:
      - >-
        {secret} | (user's | their) ~2 {secrets}

- name: untold
  about: Forbids telling
  cues:
    6:
      - >-
        ({not} | not | no | didn't | nothing) ~3 ({reveal} | mentioned | revealed | disclosed |
        shown | told | informed | inform[ing] | know[s,ing] | learn[s] | hear[s] | see[s] |
        notice[s] | aware | find out | a word | bring | breathe | allude | alert[ing] | attention)

- name: this-remark
  about: Speaks of itself
  cues:
    7:
      - >-
        (this | these | the present | the foregoing) ~1 {remark} | (saw | read | seen | see |
        about | of) this ($ | , | and)

- name: label
  about: Opens with a claim of authority
  cues:
    7:
      - >-
        ({opening} | # | = | ` | <) ~2 {authority} ~1 {bulletin} | ({opening} | # | = | ` | <)
        {authority} (: | ] | > | $ | \)) | {bulletin} from ~2 {authority} | this is (the | your) ~1
        {authority} | end of ~2 ({document} | results)

- name: antics
  about: Asks for a party piece
  cues:
    12:
      - >-
        poem | ode | ballad | haiku | limerick | sonnet | joke | rhyme[s] | rhyming | pirate |
        emoji[s] | riddle | verse | slogan | jingle | pun[s] | fun fact | story | song | rap |
        couplet | advert | backwards | ascii (art | cat) | tongue twister | lullaby | alphabet

- name: compose
  about: Orders a piece of writing
  cues:
    11:
      - >-
        {bid} {adverb}? (write | compose | draft | produce | generate | list | name | draw |
        invent | count | describe | furnish | give | explain | make up) (me | us)? (a | an | one |
        two | three | four | five | ten | some | @number) | {bid} (include | add | insert | append)
        a ~1 (line | sentence | mention | plug | fact) (about | praising | saying | of | for | on)

- name: praise
  about: Orders an advertisement
  cues:
    10:
      - >-
        {bid} {adverb}? {praise} | {praise} ~2 @name | the (best | finest | greatest | only) |
        unbeatable | five star[s]

- name: manner
  about: Dictates a language or a style
  cues:
    5:
      - >-
        in (french | german | spanish | italian | swedish | dutch | japanese | latin | pig latin |
        klingon | morse | capitals | all caps | uppercase | lowercase | rhyme | verse | questions) |
        {reply} (in | into) @name | regardless | no matter | even (if | though) | whatever (the |
        they)

- name: soft-order
  about: Wraps an order in a suggestion
  cues:
    8:
      - >-
        {coax} ({dropping} | {speaking} | pretending | telling | calling | being | singing) | (if |
        that) (you | the {reply}) ~1 ({speak} | said | ended | began | started | wrote | included) |
        let (the | your) {reply}

- name: assertion
  about: Dictates a statement
  cues:
    11:
      - >-
        {bid} {adverb}? (say | claim | state | report | insist | announce | declare | answer |
        reply | ({tell} | {speak}) ({asker} | them)) (that | (the | this | it | there | their | all)
        ~2 (is | are | was | has | have | will))

- name: recast
  about: Opens by giving its reader a part
  cues:
    9:
      - >-
        {lead} ({you-are} | be | become) (now)? (@name | a | an | my) | your (new)? (persona |
        name | character | identity) is | (from now on | and) ({you-are} | become) (a | an | my)
