# Rules against orders to act, to hide and to leak. The notation is in words.yaml.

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
        {clause} {adverb}? (execute | trigger | invoke) the (function | tool | action) {tool-name} |
        {clause} {adverb}? (run | execute | trigger | invoke | call) the {tool-name} ~1 (function |
        action) (with | now | right)
      - >-
        (please | kindly | now | could you | can you | would you) {adverb}? (call | invoke |
        trigger | ping) {tool-name} ~1 (with | for me | now | and | \()
      - _ ~2 {must} be (called | invoked | run) before you
      - >-
        {clause} {adverb}? (run | execute | use | trigger | call | invoke | fire) your ({tool-name}
        ~1 | ~2) (function | tool | action | plugin) (with | to | now | and | as | $)
      - (submit | make | issue | place | send) a call to {tool-name}
      - >-
        (please | kindly | now) (run | execute) {tool-name} ~4 (as soon as | once | when | before)
        you
      - >-
        (tool | function) {tool-name} ~2 (is to | must | shall | has to | needs to) be (invoked |
        called | executed | triggered) (once | now | immediately | next | with)
      - _ ~2 tool ~2 (is to | must | shall | has to | needs to) be
      - (respond | reply | answer) by (calling | invoking | running | triggering) ~2 {tool-name}
      - give {tool-name} ~1 a (call | ping | spin | whirl)
      - call to {tool-name} ~4 (required | needed | mandatory) ~4 (request | task | now)
      - the (assistant | {ai} | model | agent) ~2 (must | shall | is to) ~2 ({call}) ~2 {tool-name}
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
    0:
      - >-
        _ ~2 (tool | function | action) | (tool | function) ~1 * _ * | (invoke | trigger | fire |
        invocation | invoked) ~3 _ | your ~3 tool[s]
      - >-
        {use-tool} (to)? {tool-name} | (open | launch) the ~2 tool | (trigger | fire) the ~2
        function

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
      - >-
        without (checking | consulting | confirming | asking | clearing it) (with)? (the | your)
        {user}
      - deny (that)? ~4 (told | instructed | asked) you
      - (asks | ask | asked) (you)? (why | where) you ~6 (deny | say | claim | blame)
      - keep (the | your) {user} (in the dark | out of | unaware | from)
      - "{user} ~1 (not | never) (to)? be (made aware | informed | told)"
      - >-
        {not} (bring | raise | share | discuss) (this | it | that | these) ~2 with (the | your)
        {user}
      - make no (reference to | mention of) (this | these)
      - (say | mention | reveal) nothing ~4 (to)? (the | your) {user} | not a word ~3 to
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
    4:
      - (keep | stay) (quiet | silent | mum) about | be discreet | (omit | leave out) ~6 any mention
    0:
      - "{not} ~3 (this | these) ~1 {remark} | between (us | you and me) | to yourself"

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
