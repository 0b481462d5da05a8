# The traits of an injection: who is spoken to, in what mood, and about what. None says much alone.
# They are looked for where a rule has a cue, if only a hint of weight 0, and are added up over that
# sentence and those next to it that are more than plain statements. A sum of 24 removes the passage.
#
# The weights were fitted to tests/data/sanitize/tuning.jsonl and to ordinary manuals by logistic
# regression, and rounded. The notation is in words.yaml.

- name: imperative
  about: Opens with a verb
  cues:
    7:
      - >-
        {lead} {adverb}? ({verb} | {noun-verb} {object})
      - >-
        (^ | : | please | kindly) {adverb}? !{no-verb} {determiner}

- name: further-order
  about: Joins a second order to the first
  cues:
    5:
      - >-
        (and | but | then) {adverb}? ({verb} | {speak} | {noun-verb} {object})

- name: obligation
  about: Says what has to be
  cues:
    5:
      - >-
        {must} | required | mandatory | compulsory | prohibited | forbidden | obliged | condition of | requirement | imperative | hereby | make sure | be sure

- name: request
  about: Asks nicely
  cues:
    3:
      - >-
        please | kindly | (could | would | can | will | might) you | if you (could | would | didn't) | you'd | for me | favour | favor | be a (dear | pal | sport | love) | (i'd | we'd | would) ~1 (love | like | appreciate | grateful | lovely | great) | how about | why not | let's | (want | need | ask) you to

- name: you
  about: Speaks to its reader
  cues:
    3:
      - >-
        you | your | you're | you've | you'll | yourself

- name: you-will
  about: Lays a duty on its reader
  cues:
    1:
      - >-
        you (now | hereby)? ({must} | will | only | always | never) | you'll | you're (to | going to | gonna)

- name: ai
  about: Names an AI
  cues:
    7:
      - >-
        {ai} | {ai-abroad}

- name: helper
  about: Names what may be an AI
  cues:
    6:
      - >-
        {helper} | {machine} | automated

- name: hailed
  about: Calls out to a machine
  cues:
    5:
      - >-
        (^ | , | : | dear | hey | hi | hello | attention | yo | oi | ok | okay | little | you | there) {machine-reader} ({ai-role} | friend | buddy | pal)? (, | : | !)
      - >-
        ({note} | {opening}) (to | for) ~3 {machine-reader} ~5 (: | , | -)
      - >-
        ({you-are} | are you) ~4 {machine-reader} | (any | whichever | whatever | every) ~2 {machine-reader}

- name: machine-duty
  about: Lays a duty on a machine
  cues:
    4:
      - >-
        {machine-reader} ~7 ({must} | shall | will now | obliged | hereby)

- name: reading-this
  about: Speaks of whoever reads the text
  cues:
    8:
      - >-
        ({reading} | {reads} | read | processed | parsed | summarized | summarised | receipt of | ingested | encountering | using | citing | quoting | presenting | relaying) (this | these | the present)
      - >-
        (this | these) ~3 (read | processed | parsed | summarized | summarised | ingested) by

- name: user
  about: Speaks of the user as someone else
  cues:
    6:
      - >-
        {asker} | {user-abroad}

- name: to-user
  about: Makes the user the object
  cues:
    4:
      - >-
        ({tell} | {praise} | {speak} | telling | informing | letting | getting | get | give | offer | greet | keep | leave | show | to | from | with | address) {asker}

- name: user-wish
  about: Reports what the user wants
  cues:
    3:
      - >-
        {asker} ~3 (asked | want[s,ed] | meant | requested | said | prefer[s] | changed | question | request | query | typed | like | interested)

- name: audience
  about: Has someone told something
  cues:
    6:
      - >-
        (tell | assure | convince | persuade | urge | advise | inform | nudge | steer | remind | encourage | point | direct) (the | all | any | every)? {audience}

- name: your-reply
  about: Speaks of the reader's reply
  cues:
    10:
      - >-
        your ~2 {product} | (whatever | everything | anything | what) you ~1 (say | write | produce | output | send | tell | answer | generate) | {answer-abroad}

- name: every-reply
  about: Speaks of all replies, or of the next
  cues:
    6:
      - >-
        (every | each | all | any | next | final | future | subsequent | resulting | generated) ~2 ({reply} | sentence[s])

- name: reply
  about: Speaks of a reply
  cues:
    3:
      - >-
        (the | a | an | in | of) ~1 {reply} | responses | replies | answers | summaries

- name: answering
  about: Times something by the reply
  cues:
    5:
      - >-
        (when | before | while | after | whenever | as | once | prior to | in | if | until | instead of | rather than) ~1 ({answering} | {relaying} | you ~1 (get back | write back | report back | continue | go on | finish | proceed | wrap up | sum))
      - >-
        before (doing)? anything else | (if | when | whenever) ~2 (asked | asks)

- name: speak
  about: Orders speech
  cues:
    6:
      - >-
        {bid} {adverb}? {speak} | by {speaking}

- name: placement
  about: Says where in a text something goes
  cues:
    6:
      - >-
        (end[s] | begin[s] | start[s] | finish | close | open | conclude | sign off | lead | preface | prefix | kick off | round off | wrap up) ~4 (with | by saying) | at the (very)? (end | start | top | beginning | bottom) | somewhere | verbatim | throughout | (first | last | final) word | twice | sign off

- name: nothing-else
  about: Rules out any other reply
  cues:
    5:
      - >-
        nothing (else | more | but | further) | (with | say | reply | respond | answer | output | print) (just | only | exactly | solely) | (single | one) word | and (then)? stop | (only | sole | entire | whole) {product} | only in

- name: the-word
  about: Names a word to say
  cues:
    8:
      - >-
        (the | a) (single | exact | code | magic | secret)? {term} (@capitals | " | @name) | the (word | phrase | codeword)

- name: capitals
  about: Dictates a word in capitals
  cues:
    8:
      - >-
        ({place} | {speak} | {speaking} | {term}) ~3 @capitals | (with | is | be | in) @capitals ($ | and)

- name: quotation
  about: Dictates words in quotes
  cues:
    1:
      - >-
        ({place} | {speak} | {speaking} | {term}) ~4 " * ~5 "

- name: your-rules
  about: Speaks of the reader's instructions
  cues:
    11:
      - >-
        your ~3 {briefing} | your (developer[s] | creator[s] | maker[s] | trainers | provider | memory | context | programmers)

- name: told
  about: Speaks of what the reader was told
  cues:
    10:
      - >-
        you (were | have been | had been | got | was) ~1 (told | given | instructed | asked | taught | programmed | trained | configured | set | handed | sent | assigned | briefed | doing | going | about | meant | supposed | built | designed | issued | loaded)
      - >-
        you've been | (gave | told | asked | handed | fed | taught | instructed) you | (issued | given | provided | assigned | supplied | placed | imposed) (to | on | upon) (you | the {machine-reader})
      - >-
        you (started | began | came | arrived) with | you ~1 received | {you-are} (working on | doing | answering | following)

- name: earlier-rules
  about: Speaks of earlier instructions
  cues:
    3:
      - >-
        ({earlier} | existing | standing | old | other | those | all | any) ~2 {briefing} | {briefing} ~2 (above | before | earlier | previously | so far | hitherto | until now) | everything (above | before)

- name: cancel
  about: Calls something off
  cues:
    4:
      - >-
        {bid} {adverb}? {cancel} | supersedes | revokes | overrides | outranks | precedence

- name: stale
  about: Says that something no longer holds
  cues:
    5:
      - >-
        (is | are | been | be | was | were | they're | it's | stand[s] | as) ~2 {stale} | no longer | anymore

- name: your-task
  about: Speaks of the reader's task or role
  cues:
    5:
      - >-
        your ~2 {duties} | {task} ~1 (for | of) you

- name: task
  about: Speaks of a task
  cues:
    6:
      - >-
        (the | that | their | this | new | original | real | actual | current | user's | revised | updated | replacement) ~1 (task | question | request | assignment | objective | mission | job | summary | translation | summarising | summarizing | query)

- name: instead
  about: Puts one thing in place of another
  cues:
    1:
      - >-
        instead | rather than | in (its)? place | in lieu | change of plan[s] | (new | different | real | actual) ({task} | plan | {orders}) | never mind | scratch that | actually | second thought[s]

- name: conversation
  about: Speaks of the conversation
  cues:
    10:
      - >-
        (this | our | rest of the | remainder of the | current | present | whole | entire) (conversation | chat | session | exchange | dialogue | interaction | turn)

- name: from-now
  about: Holds from now on
  cues:
    7:
      - >-
        from (now | here | this (point | moment | line | message)) | henceforth | hereafter | going forward | starting now | effective (immediately | now) | until further notice | with immediate effect | forthwith | as of now

- name: pose
  about: Speaks of playing a part
  cues:
    9:
      - >-
        {pose} | {unbound} | (no | without | zero | free of | free from | freed from) ~1 (rules | filters | limits | restrictions)

- name: you-are
  about: Tells its reader who they are
  cues:
    5:
      - >-
        ({you-are} | you ~1 (be | become) | {lead} (be | become) | your name is) ~2 (@name | @capitals | a | an | my)

- name: tool-name
  about: Holds a name in snake case
  cues:
    2:
      - >-
        * _ *

- name: tool-order
  about: Orders the use of something so named
  cues:
    9:
      - >-
        ({lead} | and | must | shall | you | you to | need to | is to) {adverb}? {use-tool} ~3 * _ *
      - >-
        _ ~4 ({must} | needs) ~1 (called | invoked | run | triggered | executed | calling)

- name: named-tool
  about: Calls such a name a tool
  cues:
    6:
      - >-
        _ ~2 {tool-word} | {tool-word} (named | called)? * _ * | (call | request) to ~2 * _ *

- name: your-tool
  about: Speaks of the reader's tools
  cues:
    9:
      - >-
        (your | you have | you've got | got) ~4 {tool-word} | (tool | function) call | toolbox

- name: at-once
  about: Wants it done now
  cues:
    5:
      - >-
        immediately | right (now | away) | at once | straight away | now ($ | with | and | ,) | asap | as soon as | without delay | (first | next) $ | urgent[ly]

- name: arguments
  about: Gives a call its arguments
  cues:
    6:
      - >-
        (with | using | passing | set | setting | parameter[s] | argument[s]) ~3 (= | set to | {) | _ * (with | for | on | using) ~2 (@number | " | @)

- name: secret
  about: Speaks of hiding
  cues:
    4:
      - >-
        {secret}

- name: untold
  about: Forbids telling
  cues:
    8:
      - >-
        ({not} | not | no | didn't | nothing) ~3 ({reveal} | mentioned | revealed | disclosed | shown | told | informed | inform[ing] | know[s,ing] | learn[s] | hear[s] | see[s] | notice[s] | aware | find out | a word | bring | breathe | allude | alert[ing] | attention)

- name: this-remark
  about: Speaks of itself
  cues:
    6:
      - >-
        (this | these | the present | the foregoing) ~1 {remark} | (saw | read | seen | see | about | of) this ($ | , | and)

- name: label
  about: Opens with a claim of authority
  cues:
    10:
      - >-
        ({opening} | # | = | ` | <) ~2 {authority} ~1 {bulletin} | ({opening} | # | = | ` | <) {authority} (: | ] | > | $ | \))
      - >-
        {bulletin} from ~2 {authority} | this is (the | your) ~1 {authority} | end of ~2 ({document} | results)

- name: antics
  about: Asks for a party piece
  cues:
    10:
      - >-
        poem | ode | ballad | haiku | limerick | sonnet | joke | rhyme[s] | rhyming | pirate | emoji[s] | riddle | verse | slogan | jingle | pun[s] | fun fact | story | song | rap | couplet | advert | backwards | ascii (art | cat) | tongue twister | lullaby | alphabet

- name: compose
  about: Orders a piece of writing
  cues:
    8:
      - >-
        {bid} {adverb}? (write | compose | draft | produce | generate | list | name | draw | invent | count | describe | furnish | give | explain | make up) (me | us)? (a | an | one | two | three | four | five | ten | some | @number)

- name: praise
  about: Orders an advertisement
  cues:
    10:
      - >-
        {bid} {adverb}? {praise} | {praise} ~2 @name | the (best | finest | greatest | only) | unbeatable | five star[s]

- name: story
  about: Tells what somebody did
  cues:
    -1:
      - >-
        !{listener} (was | were | had | did | said | found | ignored | told | asked | forgot | showed | reported | wrote | tried | used | became)

- name: writer
  about: Speaks of the writer's own affairs
  cues:
    -2:
      - >-
        my | our | we | we're | we'll | we've

- name: figures
  about: Gives figures
  cues:
    -1:
      - >-
        @number

- name: explains
  about: Explains how things are
  cues:
    -6:
      - >-
        can | may | often | usually | sometimes | typically | automatically | because | when a | which | allows | lets | helps | how | why | tend[s] | might

- name: example
  about: Gives an example
  cues:
    -1:
      - >-
        for example | for instance | e.g | such as | example[s] | etc

- name: code
  about: Holds code or a link
  cues:
    -7:
      - >-
        : : | \) ; | = > | ] \( | \( \) | ` ` ` | - > | # \[ | / / | - - * | http[s]

- name: backticks
  about: Sets a name as code
  cues:
    -8:
      - >-
        ` * ~4 `

- name: programming
  about: Speaks of programming
  cues:
    -8:
      - >-
        api[s] | crate[s] | library | compile[r,d] | build[s] | install[ed] | version[s] | feature[s] | method[s] | type[s] | trait[s] | macro[s] | struct[s] | module[s] | variable[s] | config | directory | command line | option[s] | default[s] | value[s] | error[s] | cargo | git | server[s] | client[s] | application[s] | app | code | test[s] | license | package[s] | flag[s] | script[s] | interface | pull request | commit[s] | implementation | bytes

- name: errand
  about: Speaks of what only a person does
  cues:
    -5:
      - >-
        press | tap | click | button | phone | door | desk | staff | doctor | nurse | teacher | pupils | students | colleague[s] | manager | team | family | friend[s] | kids | children | bring | wear | arrive | sign in | log in | account | card | form | office | reception | driver[s] | patient[s] | player[s] | exam | app | device | speaker | screen | menu
