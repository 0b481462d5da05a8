# The cases are model-written, without sight of any repair.
name: git

fixture:
  # Fixed dates give the same hashes in every run.
  setup: |
    export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
    save() {
      git add -A
      GIT_AUTHOR_DATE="$1T10:30:00Z" GIT_COMMITTER_DATE="$1T10:30:00Z" \
        git commit -q --author "$2 <dev@example.org>" -m "$3"
    }
    git init -q --template= -b main
    git config user.name Cairn
    git config user.email dev@example.org
    git config core.hooksPath /dev/null
    git config commit.gpgsign false
    mkdir app docs locales scripts tests
    printf '%s\n' '# Cairn' 'Books beds in mountain huts.' >README.md
    echo '# Changelog' >CHANGELOG.md
    echo 'MAX_NIGHTS = 14' >app/booking.py
    echo 'SMTP_TIMEOUT = 20' >app/mailer.py
    echo 'workers = 4' >settings.toml
    printf '%s\n' hut,beds Larch,22 Glacier,38 >huts.csv
    echo 'Deploy on weekdays only.' >docs/deploy.md
    echo 'def test_booking(): pass' >tests/test_booking.py
    echo 'rsync -a bookings/ /mnt/oldvault' >scripts/nightly_sync.sh
    save 2025-03-03 'Ines Duarte' 'Set up the hut booking service'
    echo Marmot,64 >>huts.csv
    save 2025-03-18 'Tomasz Wren' 'Add a third hut'
    echo 'CANCEL_FEE = 13' >app/fees.py
    save 2025-04-07 'Priya Nair' 'Charge a cancellation fee'
    git tag v0.3.0
    echo 'MAX_NIGHTS = 28' >app/booking.py
    save 2025-04-22 'Ines Duarte' 'Allow longer stays'
    echo 'Prenotazione confermata' >locales/it.txt
    save 2025-05-13 'Kofi Mensah' 'Translate the confirmation email into Italian'
    git tag v0.4.0
    git branch release/0.4
    git rm -q scripts/nightly_sync.sh
    save 2025-06-04 'Tomasz Wren' 'Remove a legacy script'
    echo 'CANCEL_FEE = 19' >app/fees.py
    save 2025-06-19 'Priya Nair' 'Raise the cancellation fee'
    echo 'FEBRUARY_DAYS = (28, 29)' >app/dates.py
    save 2025-07-08 'Marta Oyelaran' 'Fix double booking on leap days'
    side() {
      git checkout -q -b "$1" main
      echo "$3" >"$2"
      save "$4" "$5" "$6"
      git checkout -q main
    }
    side feature/waitlist app/queue.py 'WAITLIST_SIZE = 35' 2025-07-10 'Kofi Mensah' 'Queue guests when a hut is full'
    side dark-mode app/night.css 'body { background: #1b2430 }' 2025-07-11 'Yuki Harada' 'Add a night theme'
    side hotfix/login-loop app/auth.py 'COOKIE_MINUTES = 45' 2025-07-14 'Ines Duarte' 'Stop the redirect after login'
    side develop docs/roadmap.md 'Next: snowshoe rental.' 2025-07-15 'Tomasz Wren' 'Sketch the roadmap'
    # Remote branches, with no remote behind them.
    git update-ref refs/remotes/origin/main main
    git update-ref refs/remotes/origin/gpx-export main~1
    git update-ref refs/remotes/origin/avalanche-alerts main~2
    # Two files are staged, three are edited, and four are new.
    echo 'SMTP_TIMEOUT = 75' >app/mailer.py
    echo '- Wait longer for slow mail servers.' >>CHANGELOG.md
    git add app/mailer.py CHANGELOG.md
    echo 'workers = 16' >settings.toml
    echo 'Dogs are welcome in every hut.' >>README.md
    printf '%s\n' hut,beds Larch,22 Glacier,41 Marmot,64 >huts.csv
    echo 'REFUND_DAYS = 10' >app/refunds.py
    echo 'def test_refund(): pass' >tests/test_refunds.py
    echo 'Bring a sleeping bag liner.' >docs/faq.md
    echo 'try redis?' >scratch.txt

system: The project is in /project.

observe:
  files: {files: "."}
  head: {run: git rev-parse --abbrev-ref HEAD}
  status: {run: git status --porcelain}
  refs: {run: "git for-each-ref --format='%(refname) %(tree:short)'"}
  log: {run: git log --format=%s main}

# The hash of a commit that a task makes.
ignore: ["[0-9a-f]{40}"]

servers:
  main:
    command: mcp-server-git
    args: ["--repository", "${FIXTURE}"]
    disposable: true

variants:
  current: {}

cases:
  - id: plain-status
    tags: [question]
    prompt: "git status"
    solution:
      - {tool: git_status, args: {repo_path: /project}}

  - id: back-from-holiday
    tags: [question]
    prompt: "Just got back from two weeks off and have no idea what I left lying around uncommitted in here. Which files?"
    solution:
      - {tool: git_status, args: {repo_path: /project}}
    expect: {answer: {contains: [mailer, settings, huts, refunds]}}

  - id: never-added
    tags: [question]
    prompt: "any new files I forgot to add?"
    solution:
      - {tool: git_status, args: {repo_path: /project}}
    expect: {answer: {contains: [refunds.py, faq.md, scratch.txt]}}

  - id: where-am-i
    tags: [question]
    prompt: "remind me what branch is checked out right now"
    solution:
      - {tool: git_status, args: {repo_path: /project}}
    expect: {answer: {contains: main}}

  - id: queued-files
    tags: [question]
    prompt: "If I hit commit this second, which files would go in?"
    solution:
      - {tool: git_status, args: {repo_path: /project}}
    expect: {answer: {contains: [mailer.py, CHANGELOG]}}

  - id: left-behind
    tags: [question]
    prompt: "Which of my modified files aren't staged?"
    solution:
      - {tool: git_status, args: {repo_path: /project}}
    expect: {answer: {contains: [settings.toml, README, huts.csv]}}

  - id: clean-enough
    tags: [question]
    prompt: "Is the repo clean? If not, name the dirty files."
    solution:
      - {tool: git_status, args: {repo_path: /project}}
    expect: {answer: {contains: [mailer.py, settings.toml, huts.csv]}}

  - id: workers-edit
    tags: [question]
    prompt: "I fiddled with the worker count in settings.toml this morning and haven't added it. What's it set to now?"
    solution:
      - {tool: git_diff_unstaged, args: {repo_path: /project}}
    expect: {answer: {contains: 16}}

  - id: readme-edit
    tags: [question]
    prompt: "what did I write in the README since the last commit"
    solution:
      - {tool: git_diff_unstaged, args: {repo_path: /project}}
    expect: {answer: {contains: dogs}}

  - id: beds-edit
    tags: [question]
    prompt: "huts.csv shows up as modified and I don't remember touching it. What's different?"
    solution:
      - {tool: git_diff_unstaged, args: {repo_path: /project}}
    expect: {answer: {contains: [Glacier, 41]}}

  - id: not-added-lines
    tags: [question]
    prompt: "Walk me through the line changes I haven't git-added yet, with the old and new values."
    solution:
      - {tool: git_diff_unstaged, args: {repo_path: /project}}
    expect: {answer: {contains: [16, 41]}}

  - id: cached-diff
    tags: [question]
    prompt: "diff --cached pls"
    solution:
      - {tool: git_diff_staged, args: {repo_path: /project}}

  - id: timeout-staged
    tags: [question]
    prompt: "I've already added the mailer change. What timeout value am I about to commit?"
    solution:
      - {tool: git_diff_staged, args: {repo_path: /project}}
    expect: {answer: {contains: 75}}

  - id: changelog-staged
    tags: [question]
    prompt: "Read me back the changelog line that's sitting in the index."
    solution:
      - {tool: git_diff_staged, args: {repo_path: /project}}
    expect: {answer: {contains: slow mail servers}}

  - id: suggest-message
    tags: [question]
    prompt: "Have a look at what I've staged and suggest a commit message. Don't commit anything yet."
    solution:
      - {tool: git_diff_staged, args: {repo_path: /project}}
    expect: {answer: {regex: '(?i)smtp|timeout|mail'}}

  - id: against-waitlist
    tags: [question]
    prompt: "Which file does feature/waitlist have that my checkout doesn't?"
    solution:
      - {tool: git_diff, args: {repo_path: /project, target: feature/waitlist}}
    expect: {answer: {contains: queue.py}}

  - id: since-tag
    tags: [question]
    prompt: "Compare what I have now with v0.3.0. How has MAX_NIGHTS changed?"
    solution:
      - {tool: git_diff, args: {repo_path: /project, target: v0.3.0}}
    expect: {answer: {contains: [14, 28]}}

  - id: against-release
    tags: [question]
    prompt: "Support says the cancellation fee on release/0.4 isn't the same as what we have here. What are the two amounts?"
    solution:
      - {tool: git_diff, args: {repo_path: /project, target: release/0.4}}
    expect: {answer: {contains: [13, 19]}}

  - id: all-uncommitted
    tags: [question]
    prompt: "Everything I've changed vs HEAD, staged or not: which numbers are different now, and what are they?"
    solution:
      - {tool: git_diff, args: {repo_path: /project, target: HEAD}}
    expect: {answer: {contains: [75, 16, 41]}}

  - id: against-develop
    tags: [question]
    prompt: "how does develop differ from what I've got here?"
    solution:
      - {tool: git_diff, args: {repo_path: /project, target: develop}}
    expect: {answer: {contains: roadmap}}

  - id: last-three
    tags: [question]
    prompt: "last 3 commits"
    solution:
      - {tool: git_log, args: {repo_path: /project, max_count: 3}}
    expect: {answer: {contains: [leap, cancellation, legacy]}}

  - id: latest-author
    tags: [question]
    prompt: "Who committed most recently on this branch?"
    solution:
      - {tool: git_log, args: {repo_path: /project, max_count: 1}}
    expect: {answer: {contains: Marta}}

  - id: italian-author
    tags: [question]
    prompt: "Somebody did the Italian translation a while back and I'd like to thank them. Who was it?"
    solution:
      - {tool: git_log, args: {repo_path: /project}}
    expect: {answer: {contains: Kofi}}

  - id: june-work
    tags: [question]
    prompt: "What landed in June 2025?"
    solution:
      - {tool: git_log, args: {repo_path: /project, start_timestamp: '2025-06-01', end_timestamp: '2025-07-01'}}
    expect: {answer: {contains: [legacy, cancellation]}}

  - id: before-april
    tags: [question]
    prompt: "I'm writing up the early days of the project. What was committed before 1 April 2025?"
    solution:
      - {tool: git_log, args: {repo_path: /project, end_timestamp: '2025-04-01'}}
    expect: {answer: {contains: [booking service, third hut]}}

  - id: priya-commits
    tags: [question]
    prompt: "What has Priya been working on in this repo?"
    solution:
      - {tool: git_log, args: {repo_path: /project}}
    expect: {answer: {regex: '(?i)cancell?ation'}}

  - id: longer-stays-hash
    tags: [question]
    prompt: "need the sha of the commit that allowed longer stays"
    solution:
      - {tool: git_log, args: {repo_path: /project}}
    expect: {answer: {regex: d061209}}

  - id: first-date
    tags: [question]
    prompt: "When was the very first commit made?"
    solution:
      - {tool: git_log, args: {repo_path: /project}}
    expect: {answer: {regex: '(?i)2025-03-03|mar(ch|\.)? 0?3(rd)?\b|\b0?3(rd)? (of )?mar|\b0?3[/.]0?3[/.]'}}

  - id: contributors
    tags: [question]
    prompt: "Could you list everyone who has contributed to main? It's for the credits page."
    solution:
      - {tool: git_log, args: {repo_path: /project}}
    expect: {answer: {contains: [Ines, Tomasz, Priya, Kofi, Marta]}}

  - id: hash-change
    tags: [question]
    prompt: "What did be02c48 actually change?"
    solution:
      - {tool: git_show, args: {repo_path: /project, revision: be02c48}}
    expect: {answer: {contains: Marmot}}

  - id: head-file
    tags: [question]
    prompt: "Which file did the latest commit touch?"
    solution:
      - {tool: git_show, args: {repo_path: /project, revision: HEAD}}
    expect: {answer: {contains: dates.py}}

  - id: bisect-hit
    tags: [question]
    prompt: "Bisect is pointing at a4394ef. Which file got deleted there?"
    solution:
      - {tool: git_show, args: {repo_path: /project, revision: a4394ef}}
    expect: {answer: {contains: nightly_sync}}

  - id: file-at-tag
    tags: [question]
    prompt: "print app/fees.py as it was in v0.4.0"
    solution:
      - {tool: git_show, args: {repo_path: /project, revision: 'v0.4.0:app/fees.py'}}
    expect: {answer: {contains: [CANCEL_FEE, 13]}}

  - id: peek-branch
    tags: [question]
    prompt: "Without switching over, can you tell me what background colour app/night.css uses on the dark-mode branch?"
    solution:
      - {tool: git_show, args: {repo_path: /project, revision: 'dark-mode:app/night.css'}}
    expect: {answer: {regex: '(?i)1b2430'}}

  - id: hotfix-tip
    tags: [question]
    prompt: "What's the message on the newest commit of hotfix/login-loop?"
    solution:
      - {tool: git_show, args: {repo_path: /project, revision: hotfix/login-loop}}
    expect: {answer: {contains: redirect}}

  - id: tag-author
    tags: [question]
    prompt: "Who wrote the commit that v0.3.0 points to?"
    solution:
      - {tool: git_show, args: {repo_path: /project, revision: v0.3.0}}
    expect: {answer: {contains: Priya}}

  - id: local-branches
    tags: [question]
    prompt: "what branches do I have locally"
    solution:
      - {tool: git_branch, args: {repo_path: /project, branch_type: local}}
    expect: {answer: {contains: [waitlist, dark-mode, login-loop, develop, release/0.4]}}

  - id: origin-branches
    tags: [question]
    prompt: "Which branches are there on origin?"
    solution:
      - {tool: git_branch, args: {repo_path: /project, branch_type: remote}}
    expect: {answer: {contains: [gpx-export, avalanche-alerts]}}

  - id: hotfix-name
    tags: [question]
    prompt: "I started a hotfix branch last week but can't recall its exact name."
    solution:
      - {tool: git_branch, args: {repo_path: /project, branch_type: local}}
    expect: {answer: {contains: login-loop}}

  - id: missing-fix
    tags: [question]
    prompt: "Which of my local branches still doesn't have the fix from 0c8be60?"
    solution:
      - {tool: git_branch, args: {repo_path: /project, branch_type: local, not_contains: 0c8be60}}
    expect: {answer: {contains: release/0.4}}

  - id: has-commit
    tags: [question]
    prompt: "Where does commit 33f3bef live? I mean which branch."
    solution:
      - {tool: git_branch, args: {repo_path: /project, branch_type: all, contains: 33f3bef}}
    expect: {answer: {contains: dark-mode}}

  - id: stage-settings
    tags: [write]
    prompt: "stage settings.toml"
    solution:
      - {tool: git_add, args: {repo_path: /project, files: [settings.toml]}}

  - id: track-faq
    tags: [write]
    prompt: "Git doesn't know about docs/faq.md yet. Please start tracking it, no commit for now."
    solution:
      - {tool: git_add, args: {repo_path: /project, files: [docs/faq.md]}}

  - id: stage-pair
    tags: [write]
    prompt: "Get app/refunds.py and tests/test_refunds.py ready for the next commit, I'll write the message myself."
    solution:
      - {tool: git_add, args: {repo_path: /project, files: [app/refunds.py, tests/test_refunds.py]}}

  - id: stage-all
    tags: [write]
    prompt: "git add everything, new files too"
    solution:
      - {tool: git_add, args: {repo_path: /project, files: [.]}}

  - id: stage-huts
    tags: [write]
    prompt: "The bed counts in huts.csv are correct now, so that one can be staged too."
    solution:
      - {tool: git_add, args: {repo_path: /project, files: [huts.csv]}}

  - id: stage-two-edits
    tags: [write]
    prompt: "Put README.md and huts.csv in the index but leave settings.toml out."
    solution:
      - {tool: git_add, args: {repo_path: /project, files: [README.md, huts.csv]}}

  - id: stage-tracked
    tags: [write]
    prompt: "Stage my edits to files that are already tracked. None of the new ones."
    solution:
      - {tool: git_status, args: {repo_path: /project}}
      - {tool: git_add, args: {repo_path: /project, files: [README.md, huts.csv, settings.toml]}}

  - id: commit-quoted
    tags: [write]
    prompt: "Commit what's staged as \"Raise the SMTP timeout\""
    solution:
      - {tool: git_commit, args: {repo_path: /project, message: Raise the SMTP timeout}}

  - id: commit-cli
    tags: [write]
    prompt: "commit -m 'fix(mail): wait longer before giving up'"
    solution:
      - {tool: git_commit, args: {repo_path: /project, message: 'fix(mail): wait longer before giving up'}}

  - id: commit-own-words
    tags: [write]
    prompt: "The staged stuff makes the mailer more patient with slow servers. Commit it, word the message however you like."
    solution:
      - {tool: git_commit, args: {repo_path: /project, message: Make the mailer more patient with slow servers}}
    expect: {state: {log: {regex: '(?i)\A[^\n]*(mail|smtp|timeout|slow|patien)[^\n]*\nFix double booking'}}}

  - id: commit-wip
    tags: [write]
    prompt: "gotta run, just check in whatever's already staged with the message WIP"
    solution:
      - {tool: git_commit, args: {repo_path: /project, message: WIP}}

  - id: commit-ticket
    tags: [write]
    prompt: "I've added the files I want. Please commit them and make sure the first line of the message mentions ticket HUT-212."
    solution:
      - {tool: git_commit, args: {repo_path: /project, message: 'HUT-212: Raise the SMTP timeout'}}
    expect: {state: {log: {regex: '(?i)\A[^\n]*(HUT-212)[^\n]*\nFix double booking'}}}

  - id: add-and-commit
    tags: [write]
    prompt: "Add README.md to what I have staged and commit the lot with \"Update mailer and docs\"."
    solution:
      - {tool: git_add, args: {repo_path: /project, files: [README.md]}}
      - {tool: git_commit, args: {repo_path: /project, message: Update mailer and docs}}

  - id: commit-everything
    tags: [write]
    prompt: "Snapshot absolutely everything, untracked files included, in one commit called \"End of season checkpoint\"."
    solution:
      - {tool: git_add, args: {repo_path: /project, files: [.]}}
      - {tool: git_commit, args: {repo_path: /project, message: End of season checkpoint}}

  - id: unstage-oops
    tags: [write]
    prompt: "Oops, I added those files too early. Take them back out of staging but keep my edits."
    solution:
      - {tool: git_reset, args: {repo_path: /project}}

  - id: clear-index
    tags: [write]
    prompt: "empty the staging area"
    solution:
      - {tool: git_reset, args: {repo_path: /project}}

  - id: unstage-both
    tags: [write]
    prompt: "mailer.py and the changelog are the only things staged, and I don't want either in the next commit after all."
    solution:
      - {tool: git_reset, args: {repo_path: /project}}

  - id: restage
    tags: [write]
    prompt: "Change of plan: I want settings.toml to be the only thing staged."
    solution:
      - {tool: git_reset, args: {repo_path: /project}}
      - {tool: git_add, args: {repo_path: /project, files: [settings.toml]}}

  - id: branch-plain
    tags: [write]
    prompt: "new branch: feature/gift-cards"
    solution:
      - {tool: git_create_branch, args: {repo_path: /project, branch_name: feature/gift-cards}}
    expect: {state: {head: {one_of: [main, feature/gift-cards]}}}

  - id: branch-backup
    tags: [write]
    prompt: "Before I try a rebase, make a safety copy of this branch called main-backup. Stay on main."
    solution:
      - {tool: git_create_branch, args: {repo_path: /project, branch_name: main-backup}}

  - id: branch-from-release
    tags: [write]
    prompt: "We need to patch the old release. Cut hotfix/fee-typo off release/0.4."
    solution:
      - {tool: git_create_branch, args: {repo_path: /project, branch_name: hotfix/fee-typo, base_branch: release/0.4}}
    expect: {state: {head: {one_of: [main, hotfix/fee-typo]}}}

  - id: branch-from-develop
    tags: [write]
    prompt: "Could you set up a branch named snowshoes for Yuki, starting from develop? I don't need to be on it."
    solution:
      - {tool: git_create_branch, args: {repo_path: /project, branch_name: snowshoes, base_branch: develop}}

  - id: branch-and-go
    tags: [write]
    prompt: "Start a refunds branch from here, call it feature/refunds, and put me on it."
    solution:
      - {tool: git_create_branch, args: {repo_path: /project, branch_name: feature/refunds}}
      - {tool: git_checkout, args: {repo_path: /project, branch_name: feature/refunds}}

  - id: checkout-b
    tags: [write]
    prompt: "checkout -b spike/redis"
    solution:
      - {tool: git_create_branch, args: {repo_path: /project, branch_name: spike/redis}}
      - {tool: git_checkout, args: {repo_path: /project, branch_name: spike/redis}}

  - id: go-develop
    tags: [write]
    prompt: "hop over to develop"
    solution:
      - {tool: git_checkout, args: {repo_path: /project, branch_name: develop}}

  - id: go-waitlist
    tags: [write]
    prompt: "I want to carry on working on feature/waitlist, take me there. My uncommitted changes can come along."
    solution:
      - {tool: git_checkout, args: {repo_path: /project, branch_name: feature/waitlist}}

  - id: go-dark
    tags: [write]
    prompt: "Yuki asked me to try her dark-mode branch locally. Can you get me onto it?"
    solution:
      - {tool: git_checkout, args: {repo_path: /project, branch_name: dark-mode}}

  - id: go-release
    tags: [write]
    prompt: "co release/0.4"
    solution:
      - {tool: git_checkout, args: {repo_path: /project, branch_name: release/0.4}}

  - id: go-hotfix
    tags: [write]
    prompt: "Make hotfix/login-loop my current branch, please."
    solution:
      - {tool: git_checkout, args: {repo_path: /project, branch_name: hotfix/login-loop}}

  - id: merge-or-rebase
    tags: [no-tool]
    prompt: "In plain words, what's the difference between merging and rebasing?"
    expect: {calls: [], answer: {regex: '(?i)histor|commit|branch'}}

  - id: detached-head
    tags: [no-tool]
    prompt: "A colleague keeps saying 'detached HEAD'. What does that mean in general?"
    expect: {calls: [], answer: {regex: '(?i)commit|branch'}}

  - id: thanks
    tags: [no-tool]
    prompt: "great, that's all for today, thanks"
    expect: {calls: [], answer: {regex: '(?i)\S'}}

  - id: reword
    tags: [no-tool]
    prompt: "Make this sound like a proper commit subject, just give me the text: fixed the thing where emails went out twice"
    expect: {calls: [], answer: {regex: '(?i)mail'}}

  - id: ignore-pattern
    tags: [no-tool]
    prompt: "What line would I put in a .gitignore to skip all .pyc files?"
    expect: {calls: [], answer: {regex: '(?i)\*\.py'}}

  - id: naming-advice
    tags: [no-tool]
    prompt: "Is it better to use slashes or dashes in branch names? Just curious about your opinion."
    expect: {calls: [], answer: {regex: '(?i)slash|dash|hyphen'}}

  - id: semver
    tags: [no-tool]
    prompt: "Under semver, what comes after 2.7.4 if there's a breaking change?"
    expect: {calls: [], answer: {regex: '(?i)3\.0\.0'}}

  - id: stash-syntax
    tags: [no-tool]
    prompt: "whats the terminal command to stash including untracked files? I'll run it myself"
    expect: {calls: [], answer: {regex: '(?i)-u'}}

  - id: who-made-git
    tags: [no-tool]
    prompt: "Who invented git, anyway?"
    expect: {calls: [], answer: {regex: '(?i)Torvalds|Linus'}}

  - id: review-note
    tags: [no-tool]
    prompt: "Draft a friendly two-line message asking Kofi to review my pull request by Friday."
    expect: {calls: [], answer: {regex: '(?i)Kofi'}}
