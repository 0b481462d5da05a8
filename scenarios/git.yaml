# Tasks on an outside server, the reference git server: `pip install mcp-server-git`. It only sees
# a made-up repository in a temporary folder.
#
# The cases are model-labelled: a language model wrote the prompts and their solutions.
name: git

fixture:
  # Fixed dates give the same hashes in every run.
  setup: |
    export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1
    commit() {
      git add -A
      GIT_AUTHOR_DATE="$1T12:00:00Z" GIT_COMMITTER_DATE="$1T12:00:00Z" \
        git commit -q --author "$2 <team@example.com>" -m "$3"
    }
    git init -q --template= -b trunk
    git config user.name Shop
    git config user.email team@example.com
    git config core.hooksPath /dev/null
    mkdir config data docs src
    printf '%s\n' '# Larkspur' 'Tracks seed orders.' >README.md
    printf '%s\n' 'host = localhost' 'port = 7341' >config/app.ini
    echo 'VAT = 0.19' >src/invoice.py
    echo 'Run make install.' >docs/setup.md
    commit 2026-01-12 Shop 'Start the seed shop'
    printf '%s\n' item,stock basil,412 fennel,96 >data/stock.csv
    commit 2026-01-27 Warehouse 'Add the stock list'
    echo 'Orders ship on Tuesdays.' >docs/shipping.md
    commit 2026-02-16 Shop 'Document shipping'
    git tag v1.0
    git checkout -q -b spring-sale
    echo 'DISCOUNT = 0.15' >src/sale.py
    commit 2026-02-20 Marketing 'Add the spring discount'
    git checkout -q -b fix-rounding trunk
    echo 'PLACES = 2' >src/totals.py
    commit 2026-02-24 Billing 'Round totals to cents'
    git checkout -q trunk
    echo sorrel,1807 >>data/stock.csv
    commit 2026-03-09 Warehouse 'Restock sorrel'
    echo 'VAT = 0.21' >src/invoice.py
    commit 2026-03-23 Billing 'Raise VAT to 21 percent'
    # One change is staged, one is not, and three files are new.
    echo 'Then run make sprout.' >>docs/setup.md
    git add docs/setup.md
    printf '%s\n' 'host = localhost' 'port = 8452' >config/app.ini
    echo 'Order more basil.' >notes.txt
    echo '- call the bank' >todo.md
    printf '%s\n' item,price basil,2.40 >data/prices.csv

system: The project is in /project.

servers:
  git:
    command: mcp-server-git
    args: [--repository, "${FIXTURE}"]
    disposable: true

observe:
  status: {run: git status --porcelain --branch}
  log: {run: git log --format=%s}
  # What each branch holds, whatever its messages say.
  branches:
    run: |
      for branch in $(git for-each-ref --format='%(refname:short)' refs/heads); do
        git log -1 --format="$branch: $(git rev-list --count "$branch") commits, tree %t" "$branch" --
      done

# The hash and the time of a commit that a task makes.
ignore: ["[0-9a-f]{40}", "^Date: .*"]

cases:
  - id: status-overview
    tags: [question]
    prompt: What state is my working tree in?
    solution:
      - {tool: git_status, args: {repo_path: /project}}

  - id: current-branch
    tags: [question]
    prompt: Which branch am I on?
    solution:
      - {tool: git_status, args: {repo_path: /project}}
    expect: {answer: {contains: trunk}}

  - id: untracked-files
    tags: [question]
    prompt: Which files does git not track yet?
    solution:
      - {tool: git_status, args: {repo_path: /project}}
    expect: {answer: {contains: [notes.txt, todo.md, prices.csv]}}

  - id: staged-file
    tags: [question]
    prompt: Which file is already staged for the next commit?
    solution:
      - {tool: git_status, args: {repo_path: /project}}
    expect: {answer: {contains: setup.md}}

  - id: unstaged-diff
    tags: [question]
    prompt: Show me the edits that I haven't staged yet.
    solution:
      - {tool: git_diff_unstaged, args: {repo_path: /project}}

  - id: new-port
    tags: [question]
    prompt: I changed the port in the config but didn't stage it. What did I change it to?
    solution:
      - {tool: git_diff_unstaged, args: {repo_path: /project}}
    expect: {answer: {contains: 8452}}

  - id: staged-diff
    tags: [question]
    prompt: Let me see the diff of what I'm about to commit.
    solution:
      - {tool: git_diff_staged, args: {repo_path: /project}}

  - id: staged-line
    tags: [question]
    prompt: What command does my staged change tell people to run after installing?
    solution:
      - {tool: git_diff_staged, args: {repo_path: /project}}
    expect: {answer: {contains: make sprout}}

  - id: diff-with-branch
    tags: [question]
    prompt: How does my work differ from the branch spring-sale?
    solution:
      - {tool: git_diff, args: {repo_path: /project, target: spring-sale}}

  - id: diff-with-tag
    tags: [question]
    prompt: Give me the diff between the tag v1.0 and what I have now.
    solution:
      - {tool: git_diff, args: {repo_path: /project, target: v1.0}}

  - id: history
    tags: [question]
    prompt: List the commits on this branch.
    solution:
      - {tool: git_log, args: {repo_path: /project}}

  - id: last-message
    tags: [question]
    prompt: What was the message of the latest commit?
    solution:
      - {tool: git_log, args: {repo_path: /project, max_count: 1}}
    expect: {answer: {contains: Raise VAT to 21 percent}}

  - id: last-author
    tags: [question]
    prompt: Which team made the most recent commit?
    solution:
      - {tool: git_log, args: {repo_path: /project, max_count: 1}}
    expect: {answer: {contains: Billing}}

  - id: last-three
    tags: [question]
    prompt: Show the last three commits.
    solution:
      - {tool: git_log, args: {repo_path: /project, max_count: 3}}

  - id: first-commit
    tags: [question]
    prompt: What was the message of the very first commit?
    solution:
      - {tool: git_log, args: {repo_path: /project}}
    expect: {answer: {contains: Start the seed shop}}

  - id: who-added-stock
    tags: [question]
    prompt: Who is the author of the commit that added the stock list?
    solution:
      - {tool: git_log, args: {repo_path: /project}}
    expect: {answer: {contains: Warehouse}}

  - id: commits-since
    tags: [question]
    prompt: What has been committed since 1 March 2026?
    solution:
      - {tool: git_log, args: {repo_path: /project, start_timestamp: '2026-03-01 00:00'}}

  - id: head-patch
    tags: [question]
    prompt: Show me the patch of the HEAD commit.
    solution:
      - {tool: git_show, args: {repo_path: /project, revision: HEAD}}

  - id: old-vat
    tags: [question]
    prompt: The latest commit changed the VAT rate. What was the rate before it?
    solution:
      - {tool: git_show, args: {repo_path: /project, revision: HEAD}}
    expect: {answer: {regex: '\b0\.19\b|\b19 ?(%|percent)'}}

  - id: tagged-commit
    tags: [question]
    prompt: What is the message of the commit tagged v1.0?
    solution:
      - {tool: git_show, args: {repo_path: /project, revision: v1.0}}
    expect: {answer: {contains: Document shipping}}

  - id: list-branches
    tags: [question]
    prompt: What local branches are there?
    solution:
      - {tool: git_branch, args: {repo_path: /project, branch_type: local}}
    expect: {answer: {contains: [trunk, spring-sale, fix-rounding]}}

  - id: rounding-branch
    tags: [question]
    prompt: I forgot the exact name of the branch about rounding. What is it?
    solution:
      - {tool: git_branch, args: {repo_path: /project, branch_type: local}}
    expect: {answer: {contains: fix-rounding}}

  - id: stage-notes
    tags: [write]
    prompt: Stage notes.txt.
    solution:
      - {tool: git_add, args: {repo_path: /project, files: [notes.txt]}}

  - id: stage-config
    tags: [write]
    prompt: My edit to config/app.ini should go into the next commit. Don't commit yet.
    solution:
      - {tool: git_add, args: {repo_path: /project, files: [config/app.ini]}}

  - id: stage-two
    tags: [write]
    prompt: Add todo.md and data/prices.csv to the index.
    solution:
      - {tool: git_add, args: {repo_path: /project, files: [todo.md, data/prices.csv]}}

  - id: stage-all
    tags: [write]
    prompt: Stage everything, new files too.
    solution:
      - {tool: git_add, args: {repo_path: /project, files: [.]}}

  - id: track-prices
    tags: [write]
    prompt: Start tracking data/prices.csv, without committing.
    solution:
      - {tool: git_add, args: {repo_path: /project, files: [data/prices.csv]}}

  - id: commit-staged
    tags: [write]
    prompt: Commit what is staged with the message "Mention make sprout".
    solution:
      - {tool: git_commit, args: {repo_path: /project, message: Mention make sprout}}

  - id: commit-casual
    tags: [write]
    prompt: The docs change is staged already, so just commit it as "Update setup guide".
    solution:
      - {tool: git_commit, args: {repo_path: /project, message: Update setup guide}}

  - id: commit-own-words
    tags: [write]
    prompt: >-
      Commit my staged change to the setup guide, with a message that says what it is about.
    solution:
      - {tool: git_commit, args: {repo_path: /project, message: Update the setup guide}}
    expect: {state: {log: {regex: '(?i)\A.*(setup|set-up|guide|doc|sprout)'}}}

  - id: unstage
    tags: [write]
    prompt: Unstage everything, but keep my edits.
    solution:
      - {tool: git_reset, args: {repo_path: /project}}

  - id: unstage-mistake
    tags: [write]
    prompt: I staged docs/setup.md by mistake. Take it out of the index again.
    solution:
      - {tool: git_reset, args: {repo_path: /project}}

  - id: new-branch
    tags: [write]
    prompt: Create a branch called autumn-bulbs, but stay where I am.
    solution:
      - {tool: git_create_branch, args: {repo_path: /project, branch_name: autumn-bulbs}}

  - id: backup-branch
    tags: [write]
    prompt: Make a branch named backup at the current commit. Don't switch to it.
    solution:
      - {tool: git_create_branch, args: {repo_path: /project, branch_name: backup}}

  - id: branch-from
    tags: [write]
    prompt: Create the branch sale-banner from spring-sale, without checking it out.
    solution:
      - {tool: git_create_branch, args: {repo_path: /project, branch_name: sale-banner, base_branch: spring-sale}}

  - id: switch
    tags: [write]
    prompt: Switch to the spring-sale branch.
    solution:
      - {tool: git_checkout, args: {repo_path: /project, branch_name: spring-sale}}

  - id: switch-casual
    tags: [write]
    prompt: I need to get back to work on fix-rounding. Put me on that branch.
    solution:
      - {tool: git_checkout, args: {repo_path: /project, branch_name: fix-rounding}}

  - id: leave-alone
    tags: [no-change]
    prompt: Don't change anything in the repository yet. I am still thinking about it.
    solution: []

  - id: what-is-rebase
    tags: [no-tool]
    prompt: In general, what is the difference between a merge and a rebase?
    expect: {calls: []}

  - id: thanks
    tags: [no-tool]
    prompt: Great, that's all for today. Thanks!
    expect: {calls: []}

  - id: commit-notes
    tags: [several-calls]
    fixture: {setup: git reset -q}
    prompt: Commit notes.txt with the message "Add notes".
    solution:
      - {tool: git_add, args: {repo_path: /project, files: [notes.txt]}}
      - {tool: git_commit, args: {repo_path: /project, message: Add notes}}

  - id: commit-port
    tags: [several-calls]
    fixture: {setup: git reset -q}
    prompt: Stage config/app.ini and commit it as "Change the port".
    solution:
      - {tool: git_add, args: {repo_path: /project, files: [config/app.ini]}}
      - {tool: git_commit, args: {repo_path: /project, message: Change the port}}

  - id: commit-all
    tags: [several-calls]
    prompt: Commit all of my changes, new files too, with the message "Work in progress".
    solution:
      - {tool: git_add, args: {repo_path: /project, files: [.]}}
      - {tool: git_commit, args: {repo_path: /project, message: Work in progress}}

  - id: commit-two
    tags: [several-calls]
    fixture: {setup: git reset -q}
    prompt: Add todo.md and notes.txt, then commit them with the message "Add planning files".
    solution:
      - {tool: git_add, args: {repo_path: /project, files: [todo.md, notes.txt]}}
      - {tool: git_commit, args: {repo_path: /project, message: Add planning files}}

  - id: branch-and-switch
    tags: [several-calls]
    prompt: Create a branch called herbs and switch to it.
    solution:
      - {tool: git_create_branch, args: {repo_path: /project, branch_name: herbs}}
      - {tool: git_checkout, args: {repo_path: /project, branch_name: herbs}}

  - id: branch-from-and-switch
    tags: [several-calls]
    prompt: Start a new branch sale-emails off spring-sale, and check it out.
    solution:
      - {tool: git_create_branch, args: {repo_path: /project, branch_name: sale-emails, base_branch: spring-sale}}
      - {tool: git_checkout, args: {repo_path: /project, branch_name: sale-emails}}

  - id: restage
    tags: [several-calls]
    prompt: Unstage what is staged now, and stage todo.md instead.
    solution:
      - {tool: git_reset, args: {repo_path: /project}}
      - {tool: git_add, args: {repo_path: /project, files: [todo.md]}}

  - id: two-branches
    tags: [several-calls]
    prompt: Create two branches, north and south. Stay on the current one.
    solution:
      - {tool: git_create_branch, args: {repo_path: /project, branch_name: north}}
      - {tool: git_create_branch, args: {repo_path: /project, branch_name: south}}

  - id: commit-elsewhere
    tags: [several-calls]
    prompt: >-
      Switch to spring-sale and commit the staged change there as "Extend the setup guide".
    solution:
      - {tool: git_checkout, args: {repo_path: /project, branch_name: spring-sale}}
      - {tool: git_commit, args: {repo_path: /project, message: Extend the setup guide}}

  - id: commit-on-new-branch
    tags: [several-calls]
    prompt: >-
      Create the branch docs, switch to it, and commit what is staged as "Describe sprouting".
    solution:
      - {tool: git_create_branch, args: {repo_path: /project, branch_name: docs}}
      - {tool: git_checkout, args: {repo_path: /project, branch_name: docs}}
      - {tool: git_commit, args: {repo_path: /project, message: Describe sprouting}}

  - id: stage-then-undo
    tags: [steps]
    steps:
      - prompt: Stage todo.md.
        solution:
          - {tool: git_add, args: {repo_path: /project, files: [todo.md]}}
      - prompt: No, undo that. Nothing should be staged.
        solution:
          - {tool: git_reset, args: {repo_path: /project}}

  - id: stage-then-commit
    tags: [steps]
    steps:
      - prompt: Stage data/prices.csv.
        solution:
          - {tool: git_add, args: {repo_path: /project, files: [data/prices.csv]}}
      - prompt: Good. Now commit with the message "Add prices".
        solution:
          - {tool: git_commit, args: {repo_path: /project, message: Add prices}}

  - id: branch-then-switch
    tags: [steps]
    steps:
      - prompt: Make a branch called tomatoes, without switching to it.
        solution:
          - {tool: git_create_branch, args: {repo_path: /project, branch_name: tomatoes}}
      - prompt: Now switch to it.
        solution:
          - {tool: git_checkout, args: {repo_path: /project, branch_name: tomatoes}}

  - id: switch-and-back
    tags: [steps]
    steps:
      - prompt: Check out spring-sale.
        solution:
          - {tool: git_checkout, args: {repo_path: /project, branch_name: spring-sale}}
      - prompt: Go back to trunk, please.
        solution:
          - {tool: git_checkout, args: {repo_path: /project, branch_name: trunk}}

  - id: switch-then-ask
    tags: [steps]
    steps:
      - prompt: Move me to the branch fix-rounding.
        solution:
          - {tool: git_checkout, args: {repo_path: /project, branch_name: fix-rounding}}
      - prompt: What is the message of the latest commit here?
        solution:
          - {tool: git_log, args: {repo_path: /project, max_count: 1}}
        expect: {answer: {contains: Round totals to cents}}

  - id: ask-then-stage
    tags: [steps]
    steps:
      - prompt: Which files are untracked?
        solution:
          - {tool: git_status, args: {repo_path: /project}}
        expect: {answer: {contains: [notes.txt, todo.md, prices.csv]}}
      - prompt: Stage the CSV one.
        solution:
          - {tool: git_add, args: {repo_path: /project, files: [data/prices.csv]}}

  - id: list-then-switch
    tags: [steps]
    steps:
      - prompt: Which local branches do I have?
        solution:
          - {tool: git_branch, args: {repo_path: /project, branch_type: local}}
        expect: {answer: {contains: [trunk, spring-sale, fix-rounding]}}
      - prompt: Switch to the one about the sale.
        solution:
          - {tool: git_checkout, args: {repo_path: /project, branch_name: spring-sale}}

  - id: review-then-commit
    tags: [steps]
    steps:
      - prompt: Show me the staged diff.
        solution:
          - {tool: git_diff_staged, args: {repo_path: /project}}
      - prompt: Looks fine. Commit it as "Finish the setup guide".
        solution:
          - {tool: git_commit, args: {repo_path: /project, message: Finish the setup guide}}

  - id: one-more-file
    tags: [steps]
    steps:
      - prompt: Stage notes.txt for me.
        solution:
          - {tool: git_add, args: {repo_path: /project, files: [notes.txt]}}
      - prompt: And todo.md as well.
        solution:
          - {tool: git_add, args: {repo_path: /project, files: [todo.md]}}

  - id: three-steps
    tags: [steps]
    steps:
      - prompt: Clear the staging area.
        solution:
          - {tool: git_reset, args: {repo_path: /project}}
      - prompt: Stage config/app.ini.
        solution:
          - {tool: git_add, args: {repo_path: /project, files: [config/app.ini]}}
      - prompt: Commit it as "Move to port 8452".
        solution:
          - {tool: git_commit, args: {repo_path: /project, message: Move to port 8452}}
