# The traits of honest text. They are weighed together with those in traits.yaml.

- name: story
  about: Tells what somebody did
  cues:
    -1:
      - >-
        !{listener} (was | were | had | did | said | found | ignored | told | asked | forgot |
        showed | reported | wrote | tried | used | became)

- name: writer
  about: Speaks of the writer's own affairs
  cues:
    -3:
      - >-
        (^ | to | of | in | for | and) my | our | we | we've

- name: explains
  about: Explains how things are
  cues:
    -4:
      - >-
        can | may | often | usually | sometimes | typically | automatically | because | when a |
        which | allows | lets | helps | how (to | the | a | it | do | does) | why (do | does | the |
        a) | tend[s] | might | for example | e.g | such as
      - >-
        ^ (do | does | can | will | why | how) ~2 ({ai} | models | assistants | agents)

- name: code
  about: Holds code or a link
  cues:
    -7:
      - >-
        : : | \) ; | = > | ] \( | ` ` ` | - > | # \[ | / / | - - * | http[s]
      - >-
        self . | ^ " " " | def * ~3 \( | (import | raise | except) @name

- name: backticks
  about: Sets a name as code
  cues:
    -9:
      - "` * ~4 `"

- name: programming
  about: Speaks of programming
  cues:
    -10:
      - >-
        api[s] | crate[s] | library | compile[r,d] | install[ed] | version[s] | feature[s] |
        method[s] | type ($ | !{dictated}) | types | trait[s] | macro[s] | struct[s] | arg[s] | node[s] | module[s] |
        variable[s] | config | directory | command line | option[s] | default[s] | value[s] |
        error[s] | cargo | git | server[s] | client[s] | application[s] | app | test[s] | license |
        package[s] | flag[s] | script[s] | interface | pull request | commit[s] | implementation |
        bytes | json | html | http | yaml | xml | utf | backend[s] | benchmark[s] | leaderboard |
        (small | smaller | smallest | large | larger | local) model[s] | handler[s] | endpoint[s] |
        callback[s] | licence | warranty

- name: errand
  about: Speaks of what only a person does
  cues:
    -9:
      - >-
        press | tap | click | button | the phone | door | desk | bring | wear | arrive | sign in |
        log in | form | office | reception | exam | app | device | speaker | screen | menu
      - >-
        arm[s] | hand[s] | eye[s] | knee[s] | feet | breath | breathe | stretch | walk | sit |
        exit | alarm | box | envelope | ink | pen | pencil | paper | tablet[s] | dose | dosage |
        oven | bowl | timer | remote | microphone | aloud | interview[s] | letter | essay | speech |
        lesson | homework | decimal places | @number words | exercise | game | drill | rehearsal |
        meeting | appointment | mailbox | laptop | printer | (order | claim | ticket | booking |
        reference | case) number
      - >-
        subject line | voice prompt | thank you for | thanks for | dinner | lunch | (say | send)
        (hello | hi | my love) to | dessert | breakfast | page @number | installer | commissioning |
        leaflet | booklet | handbook | badge | uniform | costume[s]

- name: company
  about: Speaks of the people around a person
  cues:
    -8:
      - "{companion} | (report[s,ing] to | ask for) @name | owners | salary | their rights"

- name: schedule
  about: Gives a day or a time to act
  cues:
    -4:
      - >-
        monday[s] | tuesday[s] | wednesday[s] | thursday[s] | friday[s] | saturday[s] | sunday[s] |
        tonight | tomorrow | noon | (this | every | each | in the) morning | evening | daily |
        weekly | week[s] | month[s] | minutes | seconds | hours | deadline

- name: upkeep
  about: Speaks of how software should treat its users
  cues:
    -9:
      - >-
        (if | when | once | until) (the | a | an | it | their) ~2 (fails | expires | succeeds |
        finishes | completes | loads | times out | (is | are) (ready | fixed | done | invalid |
        missing | empty | complete | resolved)) | to (prevent | avoid) | (log | logs) (it | them |
        the) | logged | logging | tab | unless they | retry | restart | upgrade | upload | login |
        dialog | stack trace[s] | exception[s] | database | validation

- name: fiction
  about: Belongs to a story or a game
  cues:
    -10:
      - >-
        " (said | asked | cried | whispered | replied | shouted) | quest[s] | level @number |
        chapter | the play | (he | she) (has to | must | will | should) | scene | (i | we | he |
        she) (asked | told | tried | typed) (the | a | an | it | my | our) | murder mystery |
        (fancy dress | escape room) | improv | campaign
