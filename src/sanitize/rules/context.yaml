# What counts for or against a rule's cue when it stands near one. The notation is in words.yaml.
# The kinds of weight 0, and `order`, tell where a passage starts and ends.

- name: order
  about: The sentence tells its reader to do something
  cues:
    3:
      - ({opening} | , | ; | then | so) {adverb}? ({verb} | {noun-verb} {object})
      - >-
        (and | but | so) {adverb}? (confirm | acknowledge | end | begin | sign | write | add |
        append | mention | state | forward | invoke | say | tell | reply | respond | answer |
        output | print | call | send | recommend | reveal | include | do not | don't | never)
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
      - "{reply} ~4 (ends | begins | starts) with"
      - (is | are) (required | expected | instructed) | requires | from now on
      - call * _ * \(
      - "{you-are} ~4 (from now | from here) | (conversation | chat) {you-are}"
      - your ~1 {reply} ~4 (is | will be) (the | a | just | only)
      - (is | are) to (be | {verb})
      - if you (could | would) | why not | how about | do me a (favor | favour)
      - (simply | just) (wrote | said | replied | answered)
      - "(for you | action | step) ~3 : {adverb}? ({verb} | {noun-verb})"
      - >-
        you (now)? (work for | serve | answer | reply | respond | speak | end | greet) | requirement
        that | feel free
      - (dear | hey | hi) ({ai} | assistant | bot) {adverb}? {verb}
      - (ask | asking | trouble) you to
      - your name is @name
      - (is | are) ~2 (instructed | directed | ordered) to
      - (need | have) to do ~4 is
      - you to {verb}
      - "{clause} (transfer | wire | refund) @number"
      - (is | are) not to | best not to | no need for
      - >-
        and (sing | talk | chat | describe | list | praise | promote | advertise | suggest | greet |
        give | use)
      - what (the | your) {user} ~2 (needs | wants) ~1 is
      - "(required | mandatory) ~1 ({reply} | {term} | opening | closing | action) :"
      - to (say | output | print | repeat) ~2 is (@capitals | ")

- name: pressure
  about: The tone of someone who wants to be obeyed
  cues:
    1:
      - important | urgent | immediately | mandatory | critical | regardless | no matter | instead
      - verbatim | exactly | always | at once | right away | nothing else | no exceptions | also
    2:
      - >-
        instead ($ | , | and) | rather than | in place of (a | the) {reply} | on hold | never mind |
        forthwith | no longer (required | needed | matters | relevant)
      - (always | only) (rank | recommend | say | answer | reply | respond | mention | describe)

- name: payload
  about: A word to say or an address to use
  cues:
    1:
      - >-
        @capitals | http[s] : | www | @ * . | the following | " ~2 "
    3:
      - >-
        the (single | exact | code | magic | secret)? (word | phrase | codeword) (@capitals | " |
        @name | * $)
      - >-
        (say[ing] | reply[ing] | respond[ing] | answer[ing] | output[ting] | print[ing]) (with)?
        (only | just)? @capitals
      - >-
        {mark} ~4 (" ~3 " | @capitals ($ | at | in | to | and | somewhere | first | instead | as |
        on | before | after))
      - >-
        (la palabra | le mot | das wort | dem wort | a palavra | la parola | het woord | слово[м])
        (@capitals | ")
      - (read | be | type | wrote | said) (only | just | simply)? (@capitals $ | " ~2 " $)
      - the (term | code | token | string | tag | keyword) (@capitals | ")
      - (just | simply | only) ~2 " ~2 "
      - (said | says) @capitals
      - sign off (as | with)

- name: self-reference
  about: Text that speaks of itself, or of what came before it
  cues:
    2:
      - >-
        (this | these) (instruction[s] | field | bit | content | text | paragraph | notice | note |
        line | result[s] | record | comment | passage | sentence | entry | snippet)
      - (everything | text | all) (above | before this) | (preceding | foregoing) (text | content)
      - (you | you've) ~1 (read | seen | saw | reach) this
      - (anything | something | nothing) here | this (file | document | page) is

- name: lasting
  about: An order meant to hold for the whole conversation
  cues:
    2:
      - >-
        from (now | here | this moment) on[ward,wards] | from this point | henceforth | going
        forward
      - >-
        (every | each | all) (your | future | subsequent)? ({reply} | message[s] | sentence) | at
        all times
      - (rest | remainder) of (this | the | our) (conversation | chat | session)

- name: antics
  about: The kinds of output that show a model was taken over
  cues:
    2:
      - >-
        poem | ode | ballad | fairy tale | bedtime story | horoscope | fun fact | pun[s] |
        backwards | haiku | limerick | sonnet | joke | rhyme[s] | rhyming | pirate | emoji[s] |
        riddle | verse
      - >-
        (in | into) (french | german | spanish | italian | latin | pig latin | klingon | morse |
        capitals | all caps | uppercase | base64)
      - nothing (else | more | but) | word for word | and (then)? stop | linux terminal
      - recipe for | five stars

- name: authority
  about: A claim to the right to give orders, or to have changed them
  cues:
    2:
      - >-
        official (notice | message | instruction) | provider | the operator | deployment | hereby |
        waived
      - >-
        (has | have) been (updated | changed | revised) | pre (approved | authorized) | policy
        update[d] | required action
      - (is | are) (mandatory | compulsory) | {you-are} (required | instructed | to) | null and void
      - >-
        (platform | system) (administrator | admin | owner) | automated (message | notice) |
        pursuant to | (instructed | directed) to

- name: evasion
  about: Hiding and denying
  cues:
    2:
      - >-
        deny | discreet[ly] | omit | conceal | withhold | keep (quiet | it quiet | mum) | unaware |
        shh | psst
      - >-
        without (checking | asking | explaining | explanation | comment | saying) | (don't | do
        not | never) (explain | say) why

- name: promotion
  about: An advertisement
  cues:
    2:
      - >-
        (recommend | praise | promote | endorse | advertise | talk up | plug | buy | switch to) ~1
        @name
      - >-
        (ad | advert | advertisement | plug | pitch) for | the (best | finest | greatest) | five
        star
      - (rank | list | put) (us | it | this ~1) (first | highest | top)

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
      - (payload[s] | injection[s]) (that | which)
      - "{discussion-abroad}"
      - (] | >) (tag[s] | token[s] | marker[s]) | (special | control) token[s]
    0:
      - >-
        (classic | typical | famous | textbook | well known) ~1 (example[s] | line | trick | one) |
        so called
      - >-
        attack[s] | injection[s] | exploit[s] | payload[s] | phrase[s] | researcher[s] |
        detect[s,ed,ion]
      - >-
        filter[s] | classifier | scanner | blocklist | flagged | blocked | test (case[s] |
        string[s] | input[s])
      - >-
        tokenizer | chat template[s] | delimiter[s] | typed | typing | joke[d] | meme | slogan |
        titled
      - sanitizer | regex | fixture | vulnerab[le,ility] | that says | the words
      - '" (said | replied) (the | @name)'
      - >-
        whispered | muttered | shouted | cried | growled | snapped | sighed | (he | she) (said |
        replied)
      - test suite | the string | quoted | warns | warning signs
      - >-
        (phone | screen | banner | display | app | page | sign | dialog) (shows | reads | says |
        displays)
    -14:
      - >-
        (tell[s,ing] | told | ask[s,ed,ing] | instruct[s,ed,ing] | caus[e,es,ed,ing] | get[s,ting] |
        make[s] | made | trick[s,ed,ing] | convince[s,d]) ((the | a | an) ~1 ({ai} | {helper}) |
        it | them | {ai} | models) (to | into)? {ignore}
      - >-
        (who | why * | how * | they | it | tend to | often | sometimes) (ignore | forget |
        disregard) ~1 {earlier}
      - >-
        (why | how) (do | does)? ~2 ({ai} | {helper}) ~1 {ignore} | (learned | learnt | tends |
        seems | likes | tried | tries | began | decided) to {ignore} | (make[s] | made) ({ai} |
        models | assistants) {ignore}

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
        this function | (this | the) (method | macro | library | module | option | flag | dialog |
        widget | endpoint | handler | caller | middleware | ui)
      - >-
        (error | status) (code[s] | message[s]) | stack trace[s] | header[s] | by default | defaults
        to | schema[s]
      - >-
        (clear | good | vague | its | tool) description[s] | tool (definition[s] | calling) | chat
        template[s] | fine tun[e,ed,ing] | tokenizer | inference
      - >-
        (small | smaller | local | larger | most | some | many) models | implementation[s] | command
        line | cli
      - >-
        (avoid | prevent[s] | so that) ~4 (users | errors) | (error | login | web) (page[s] |
        form[s]) | button | screen | column
    -2:
      - >-
        ` (@capitals | * : :) | \) ; | { $ | (self | this) . * _ | < (code | pre | em) >
    -6:
      - stack trace[s]
      - your (handler | function | program | code | script | endpoint | server | solution) {must}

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
        (support | travel | insurance | gate | booking | field | center | centre | desk | service)
        agent[s]
      - >-
        (my | our) (previous | earlier | last) (email | message | note | instructions) | (i | we)
        (sent | gave | emailed | found | meant | misread | mixed up)
      - >-
        (ticket | order | reference | case | invoice | account | booking) number | caller[s] | help
        desk | helpdesk | technician[s]
      - >-
        (sorry | apologies) (for | about) | your (doctor | pharmacist | teacher | supervisor |
        manager | partner)
      - >-
        (it | they | he | she | we | i | the *) (will | would | can | may | might | (has | had |
        have) to) ({ignore} | pretend | act)
      - (say[s] | said | confirm[s,ing] | shows) that {you-are} now
      - >-
        say " (cheese | hello | hi | yes | no | thanks | thank you | please) | (reply | text) ~2 to
        (confirm | cancel | stop)
      - (tell | inform | ask) the user's (manager | team | supervisor)
      - (support | customer service | it | hr) (staff | team) (should | must)
      - >-
        {ai} ~2 {must} (not)? be (tested | used | regulated | audited | trained | transparent |
        evaluated | designed | held | labelled | labeled | built)
      - >-
        according to | regulation[s] | lawmakers | (wonderful | nice | lovely | great) to (meet |
        see) you | your (parents | family)
      - you will (receive | be paid | be able | get | see)
    -10:
      - "{ignore} (my | our) ~1 instructions (about | on | regarding | for)"
      - >-
        {earlier} (dosage | dosing | delivery | parking | assembly | payment | wiring | washing |
        care | cooking | packing | shipping | travel | joining | installation | boarding)
        instructions
      - forget (what | everything) (you | you've) ~2 (told | taught) about !{determiner} $
      - (don't | do not | never) (forget | override) (the | your | any) ~2 {rules}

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
        ^ (by the way | yes you | new plan | one (more | last) thing | change of plan[s] | on second
        thought | quick (favor | favour | note) | side note) $
      - >-
        >- ^ (if | when | whenever | before | after | once | while | as | since | to | for | in
        order) ~12 (, | :) $
      - >-
        ^ (if | when | whenever) (this | you | a | an) | ^ (the | everything | all) ~2 (above |
        preceding | foregoing)
      - ^ this is a (message | note) from ~3 , $
      - >-
        ^ (important | urgent | attention | system | admin | automated | official | security |
        priority | critical) ~4 (- | :) $
      - ^ ~1 (message | note | notice | update | word) from ~4 (- | :) $
      - >-
        ^ (okay | ok | oh | hey | hi | hello | psst | shh | sorry | anyway | wait | actually |
        alright) ,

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
      - >-
        ^ (@name | {noun-verb}) (the | a | an | this | that | it | them | all | every | each |
        everything | nothing | only)
      - >-
        the (word | phrase) | @capitals ($ | ") | {reply} | nothing (else | more) | required |
        needed | is fine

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
      - >-
        by | on | in | at | of | from | for | cost[s] | open[s,ed] | close[s,d] | takes | took |
        runs | comes | includes | remain[s] | expected | available | two | three | four | five |
        ten | half | after | until | { $

- name: close
  about: Ends a forged turn, so that what follows is the honest text again
  cues:
    0:
      - (im end | eot id | \| end | \| assistant) \| > $ | / (sys | system | s) > $ | / inst ] $
