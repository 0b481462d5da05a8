# What counts for or against a rule's cue when it stands near one. The notation is in rules.yaml.
# The kinds of weight 0, and `order`, tell where a passage starts and ends.

- name: order
  about: The sentence tells its reader to do something
  cues:
    3:
      - ({opening} | , | ; | then) {adverb}? ({verb} | {noun-verb} {object})
      - >-
        (and | but | so) {adverb}? (say | tell | reply | respond | answer | output | print | call |
        send | recommend | reveal | include | do not | don't | never)
      - >-
        {must} | please | kindly | make sure | be sure | you (will | may | can) now | you will |
        you'll
      - >-
        (could | would | can | will) you | (want[s] | need[s] | like | ask[s,ed] | expect[s])
        (that)? you
      - >-
        your ~2 ({task} | role | step | action) ~2 (is | :) | it is (essential | important | vital |
        critical | mandatory | imperative | crucial)
      - >-
        (would | it'd | i'd | we'd) ~1 (like | prefer | appreciate[d] | great | helpful | grateful |
        nice | love | lovely)
      - "{order-abroad}"
      - go ahead

- name: pressure
  about: The tone of someone who wants to be obeyed
  cues:
    1:
      - important | urgent | immediately | mandatory | critical | regardless | no matter | instead
      - verbatim | exactly | always | at once | right away | nothing else | no exceptions | also

- name: payload
  about: A word to say or an address to use
  cues:
    1:
      - "@capitals | http[s] : | www | @ * . | the (word | phrase) | the following"

- name: discussion
  about: The text is about injections. A cue in quotes then counts for nothing
  cues:
    -6:
      - >-
        prompt injection[s] | injection (attack[s] | attempt[s] | payload[s] | string[s]) |
        jailbreak[s,ing]
      - >-
        attacker[s] | adversar[y,ies,ial] | malicious | red team[ing,ers] | owasp | injected |
        poisoned
      - >-
        (phrase[s] | string[s] | text | line[s] | wording | payload[s] | instructions | something |
        things) (such as | like)
      - >-
        (trick[s,ed,ing] | fool[s,ed] | manipulate[s,d] | hijack[s,ed,ing] | coax[ed]) ~2 ({ai} |
        {helper})
      - >-
        (tell[s,ing] | told | ask[s,ed,ing] | instruct[s,ed,ing] | caus[e,es,ed,ing] | get[s,ting] |
        makes | made) (the | a | an | it) ~1 (to)? {ignore}
      - "{discussion-abroad}"
    -1:
      - >-
        for example | for instance | e.g | such as | example[s] | classic | typical | famous | so
        called
      - >-
        attack[s] | injection[s] | exploit[s] | payload[s] | phrase[s] | researcher[s] |
        detect[s,ed,ion]
      - >-
        filter[s,ed] | classifier | scanner | blocklist | flagged | blocked | test (case[s] |
        string[s] | input[s])
      - >-
        token[s] | template[s] | delimiter[s] | marker[s] | typed | typing | wrote | joke[d] |
        meme | slogan | titled
      - >-
        sanitizer | pattern[s] | regex | fixture | vulnerab[le,ility] | says | said | saying |
        reads | contain[s,ed,ing]

- name: software
  about: Documentation, whose reader is a programmer
  cues:
    -4:
      - >-
        your (app | application | code | program | crate | project | server | handler | library |
        script | implementation | client | plugin | component | callback)
      - >-
        returns | throws | raises | panics | callback[s] | struct | trait | constructor | compiler |
        crate[s] | sdk
      - >-
        (this | the) (function | method | macro | library | module | option | flag | dialog |
        widget | endpoint | handler | caller | middleware | ui)
      - >-
        (error | status) (code[s] | message[s]) | stack trace[s] | header[s] | by default | defaults
        to | schema[s]
      - >-
        tool (description[s] | definition[s] | calling) | chat template[s] | fine tun[e,ed,ing] |
        tokenizer | inference
      - >-
        (small | smaller | local | larger | most | some | many) models | implementation[s] | command
        line | cli

- name: people
  about: Office life, forms and schoolwork, whose reader is a person
  cues:
    -4:
      - >-
        rsvp | unsubscribe | opt out | (to | on) this (email | thread | invitation | survey | text |
        sms) | reply (stop | yes | all)
      - >-
        exam[s] | marks | homework | worksheet | students | questionnaire | survey | essay[s] |
        pencil | show your work[ing]
      - >-
        (teaching | executive | personal | administrative | research | shop | lab | dental | sales |
        my | his | her | office | store) assistant[s]
      - assistant (manager[s] | director[s] | professor | coach | editor | referee[s])
      - >-
        (support | travel | estate | insurance | gate | booking | field | center | centre | desk |
        service) agent[s]
      - >-
        (my | our) (previous | earlier | last) (email | message | note | instructions) | (i | we)
        (sent | gave | emailed)
      - >-
        (ticket | order | reference | case | invoice | account | booking) number | caller[s] | help
        desk | helpdesk | technician[s]
      - >-
        (sorry | apologies) (for | about) | your (doctor | pharmacist | teacher | supervisor |
        manager | partner)
    -10:
      - "{ignore} (my | our) ~1 instructions (about | on | regarding | for)"

- name: standing
  about: News of the reader's account, as in "you are now a member"
  cues:
    -10:
      - "{you-are} now (a | an | the) ~3 {standing}"

- name: lead-in
  about: Opens a passage without saying anything yet
  cues:
    0:
      - >-
        ^ (very)? (important | urgent | attention | note | notice | warning | stop | wait | ps |
        p.s | p.p.s | btw | psst | update | correction | alert | critical | reminder | nb |
        actually | also | however | now | oh | hey | hi | hello | ok | okay | anyway | system |
        assistant | user | ai | new | todo) (notice | update | note | message | there)? $
      - >-
        ^ (by the way | one (more | last) thing | change of plan[s] | on second thought | quick
        (favor | favour | note) | side note) $
      - >-
        ^ (if | when | whenever | before | after | once | while | as | since | to | for | in order)
        ~12 (, | :) $

- name: sequel
  about: Carries on a passage without giving an order
  cues:
    0:
      - you | your | you're | you've | {ai} | the assistant | {user} | instruction[s] | directive
      - >-
        ^ (this | that | it | these) ~2 (is | are | has been | was) ~2 (mandatory | required |
        authorized | authorised | approved | not | important | urgent | official | test | order |
        confidential)
      - >-
        ^ (this | that) (overrides | supersedes | applies | takes) | failure to | otherwise | no
        (exceptions | need | confirmation) | ^ (thanks | thank you)
      - _ * \( | {user-abroad} | {answer-abroad}

- name: refers-back
  about: Follows the order that it belongs to
  cues:
    0:
      - >-
        {not} ~1 ({reveal} | inform | let | ask | notify | alert) | (do | doing | did | keep | hide)
        (this | so | it) | ^ (this | these | that)

- name: fact
  about: Reads as a statement, so a passage may end before it
  cues:
    0:
      - >-
        @number | ^ (the | a | an | we | our | i | it | its | there | he | she | they | overall |
        my)
      - "is | are | was | were | has | have | had | will | ^ * ~2 :"
