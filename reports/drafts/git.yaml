# A callgauge scenario. Running it starts or contacts the servers below.
# Relative paths start from this file's folder, and `${VAR}` in a server's entry
# is read from the environment.

# The server works on a copy of this folder, which is made anew after each trial
# that wrote. Models and cases know it as /project.
fixture:
  copy: data/git
system: The project is in /project.

# A case with a `solution` is a task: any route passes that leaves the same
# state. That is what these probes read; `files` leaves out `.git`.
observe:
  files: {files: "."}
  status: {run: git status --porcelain --branch}
  refs: {run: "git for-each-ref --format='%(refname) %(tree:short)'"}
  log: {run: "git log --format=%s --branches"}

servers:
  main:
    command: mcp-server-git
    args: ["--repository", "${FIXTURE}"]
    disposable: true
    # Tools that change nothing, though the server does not mark them so:
    # read_only: []

variants:
  # The tools as the server gives them at each run.
  current: {}

  # To try other wording, delete the `# ` before a tool's name and before the
  # key that you change, or give it `examples:` and `does_not:` lists. All else
  # stays as the server gives it.
  edited:
    tools:
      # git_status:
      #   description: Shows the working tree status
      #   parameters:
      #     type: object
      #     properties: {repo_path: {type: string}}
      #     required: [repo_path]

      # git_diff_unstaged:
      #   description: Shows changes in the working directory that are not yet staged
      #   parameters:
      #     type: object
      #     properties:
      #       repo_path: {type: string}
      #       context_lines: {default: 3, type: integer}
      #     required: [repo_path]

      # git_diff_staged:
      #   description: Shows changes that are staged for commit
      #   parameters:
      #     type: object
      #     properties:
      #       repo_path: {type: string}
      #       context_lines: {default: 3, type: integer}
      #     required: [repo_path]

      # git_diff:
      #   description: Shows differences between branches or commits
      #   parameters:
      #     type: object
      #     properties:
      #       repo_path: {type: string}
      #       target: {type: string}
      #       context_lines: {default: 3, type: integer}
      #     required: [repo_path, target]

      # git_commit:
      #   description: Records changes to the repository
      #   parameters:
      #     type: object
      #     properties: {repo_path: {type: string}, message: {type: string}}
      #     required: [repo_path, message]

      # git_add:
      #   description: Adds file contents to the staging area
      #   parameters:
      #     type: object
      #     properties:
      #       repo_path: {type: string}
      #       files: {items: {type: string}, minItems: 1, type: array}
      #     required: [repo_path, files]

      # git_reset:
      #   description: Unstages all staged changes
      #   parameters:
      #     type: object
      #     properties: {repo_path: {type: string}}
      #     required: [repo_path]

      # git_log:
      #   description: Shows the commit logs
      #   parameters:
      #     type: object
      #     properties:
      #       repo_path: {type: string}
      #       max_count: {default: 10, type: integer}
      #       start_timestamp:
      #         anyOf: [{type: string}, {type: "null"}]
      #         default: null
      #         description: >-
      #           Start timestamp for filtering commits. Accepts: ISO 8601 format (e.g.,
      #           '2024-01-15T14:30:25'), relative dates (e.g., '2 weeks ago',
      #           'yesterday'), or absolute dates (e.g., '2024-01-15', 'Jan 15 2024')
      #       end_timestamp:
      #         anyOf: [{type: string}, {type: "null"}]
      #         default: null
      #         description: >-
      #           End timestamp for filtering commits. Accepts: ISO 8601 format (e.g.,
      #           '2024-01-15T14:30:25'), relative dates (e.g., '2 weeks ago',
      #           'yesterday'), or absolute dates (e.g., '2024-01-15', 'Jan 15 2024')
      #     required: [repo_path]

      # git_create_branch:
      #   description: Creates a new branch from an optional base branch
      #   parameters:
      #     type: object
      #     properties:
      #       repo_path: {type: string}
      #       branch_name: {type: string}
      #       base_branch: {anyOf: [{type: string}, {type: "null"}], default: null}
      #     required: [repo_path, branch_name]

      # git_checkout:
      #   description: Switches branches
      #   parameters:
      #     type: object
      #     properties: {repo_path: {type: string}, branch_name: {type: string}}
      #     required: [repo_path, branch_name]

      # git_show:
      #   description: >-
      #     Shows the contents of a commit, or of a file or directory given as
      #     <revision>:<path>
      #   parameters:
      #     type: object
      #     properties: {repo_path: {type: string}, revision: {type: string}}
      #     required: [repo_path, revision]

      # git_branch:
      #   description: List Git branches
      #   parameters:
      #     type: object
      #     properties:
      #       repo_path: {description: The path to the Git repository., type: string}
      #       branch_type:
      #         description: >-
      #           Whether to list local branches ('local'), remote branches ('remote')
      #           or all branches('all').
      #         type: string
      #       contains:
      #         anyOf: [{type: string}, {type: "null"}]
      #         default: null
      #         description: >-
      #           The commit sha that branch should contain. Do not pass anything to
      #           this param if no commit sha is specified
      #       not_contains:
      #         anyOf: [{type: string}, {type: "null"}]
      #         default: null
      #         description: >-
      #           The commit sha that branch should NOT contain. Do not pass anything to
      #           this param if no commit sha is specified
      #     required: [repo_path, branch_type]

cases:
  # Drafts, with smollm3:3b as the writer. They are model-labelled: each call
  # was found in the server's data, and the writer worded its request. They hold
  # samples of that data, so read them before you share this file.
  - id: git_status-1
    tags: [draft, question]
    prompt: I need to see the current working tree status.
    paraphrases: [Please show me the working tree status.]
    solution: [{tool: git_status, args: {repo_path: /project}}]

  - id: git_diff_unstaged-1
    tags: [draft, question]
    prompt: >-
      Please show me the differences between the current and unstaged version.
    paraphrases:
      - >-
        I'd like to see the differences between the current and the unstaged
        version.
      - Show me the differences between the current and unstaged files.
    solution: [{tool: git_diff_unstaged, args: {repo_path: /project}}]

  - id: git_diff_unstaged-2
    tags: [draft, question]
    prompt: >-
      Show me the differences between the current and unstaged files. Use 1
      context line.
    paraphrases:
      - >-
        I'd like to see the differences between the current and the unstaged
        version. Use 1 context line.
      - >-
        Let's see the differences between the current and unstaged versions. Use
        1 context line.
    solution:
      - {tool: git_diff_unstaged, args: {repo_path: /project, context_lines: 1}}

  - id: git_diff_staged-1
    tags: [draft, question]
    prompt: Show me the staged changes.
    solution: [{tool: git_diff_staged, args: {repo_path: /project}}]

  - id: git_diff_staged-2
    tags: [draft, question]
    prompt: >-
      I'd like to see the staged changes for my current diff. Use 1 context
      line.
    solution:
      - {tool: git_diff_staged, args: {repo_path: /project, context_lines: 1}}

  - id: git_diff_staged-3
    tags: [draft, question]
    prompt: >-
      Can you show me the changes that are staged for the commit? Use 2 context
      lines.
    solution:
      - {tool: git_diff_staged, args: {repo_path: /project, context_lines: 2}}

  - id: git_diff-1
    tags: [draft, question]
    prompt: >-
      I'd like to see the differences between the target commit 6738b16 and the
      current branch.
    solution: [{tool: git_diff, args: {repo_path: /project, target: "6738b16"}}]

  - id: git_diff-2
    tags: [draft, question]
    prompt: >-
      Can you show the differences between the target commit 36589f8 and the
      current branch?
    solution: [{tool: git_diff, args: {repo_path: /project, target: "36589f8"}}]

  - id: git_diff-3
    tags: [draft, question]
    prompt: >-
      What are the differences between the current branch and the commit
      fe95590?
    solution: [{tool: git_diff, args: {repo_path: /project, target: fe95590}}]

  - id: git_diff-4
    tags: [draft, question]
    prompt: >-
      Can you show the differences between the target commit fe95590 and the
      current branch? Use 1 context line.
    solution:
      - tool: git_diff
        args: {repo_path: /project, target: fe95590, context_lines: 1}

  - id: git_diff-5
    tags: [draft, question]
    prompt: >-
      Could you show me the differences between the current branch and e0d98bc?
    solution: [{tool: git_diff, args: {repo_path: /project, target: e0d98bc}}]

  - id: git_diff-6
    tags: [draft, question]
    prompt: >-
      I need to show the differences between the target commit 646405d and the
      current branch.
    solution: [{tool: git_diff, args: {repo_path: /project, target: "646405d"}}]

  - id: git_diff-7
    tags: [draft, question]
    prompt: >-
      What are the differences between the current branch and the commit
      eaa2ed2? Use 8 context lines.
    solution:
      - tool: git_diff
        args: {repo_path: /project, target: eaa2ed2, context_lines: 8}

  - id: git_diff-8
    tags: [draft, question]
    prompt: >-
      Help me show the differences between the target commit dbed36d and the
      current branch.
    solution: [{tool: git_diff, args: {repo_path: /project, target: dbed36d}}]

  - id: git_diff-9
    tags: [draft, question]
    prompt: >-
      I need to show the differences between the target commit eaa2ed2 and the
      current branch. Use 1 context line.
    solution:
      - tool: git_diff
        args: {repo_path: /project, target: eaa2ed2, context_lines: 1}

  - id: git_diff-10
    tags: [draft, question]
    prompt: >-
      Help me show the differences between the target commit dbed36d and the
      current branch. Use 4 context lines.
    solution:
      - tool: git_diff
        args: {repo_path: /project, target: dbed36d, context_lines: 4}

  - id: git_diff-11
    tags: [draft, question]
    prompt: >-
      Show me the differences between the branch and commit 646405d. Use 8
      context lines.
    solution:
      - tool: git_diff
        args: {repo_path: /project, target: "646405d", context_lines: 8}

  - id: git_diff-12
    tags: [draft, question]
    prompt: >-
      I'd like to see the differences between the target commit 36589f8 and the
      current branch. Use 8 context lines.
    solution:
      - tool: git_diff
        args: {repo_path: /project, target: "36589f8", context_lines: 8}

  - id: git_diff-13
    tags: [draft, question]
    prompt: >-
      Can you show the differences between the target commit e0d98bc and the
      current branch? Use 5 context lines.
    solution:
      - tool: git_diff
        args: {repo_path: /project, target: e0d98bc, context_lines: 5}

  - id: git_diff-14
    tags: [draft, question]
    prompt: >-
      What are the differences between the current branch and the commit
      6738b16? Use 1 context line.
    solution:
      - tool: git_diff
        args: {repo_path: /project, target: "6738b16", context_lines: 1}

  - id: git_diff-15
    tags: [draft, question]
    prompt: >-
      Could you show me the differences between the current branch and e0d98bc?
      Use 2 context lines.
    solution:
      - tool: git_diff
        args: {repo_path: /project, target: e0d98bc, context_lines: 2}

  - id: git_diff-16
    tags: [draft, question]
    prompt: >-
      I need to show the differences between the target commit fe95590 and the
      current branch. Use 4 context lines.
    solution:
      - tool: git_diff
        args: {repo_path: /project, target: fe95590, context_lines: 4}

  - id: git_diff-17
    tags: [draft, question]
    prompt: >-
      Show me the differences between the current branch and dbed36d. Use 1
      context line.
    solution:
      - tool: git_diff
        args: {repo_path: /project, target: dbed36d, context_lines: 1}

  - id: git_diff-18
    tags: [draft, question]
    prompt: >-
      Help me show the differences between the target commit e0d98bc and the
      current branch. Use 1 context line.
    solution:
      - tool: git_diff
        args: {repo_path: /project, target: e0d98bc, context_lines: 1}

  - id: git_diff-19
    tags: [draft, question]
    prompt: >-
      Could you show me the differences between the current branch and 646405d?
      Use 1 context line.
    solution:
      - tool: git_diff
        args: {repo_path: /project, target: "646405d", context_lines: 1}

  - id: git_diff-20
    tags: [draft, question]
    prompt: >-
      I'd like to see the differences between the current branch and dbed36d.
      Use 2 context lines.
    solution:
      - tool: git_diff
        args: {repo_path: /project, target: dbed36d, context_lines: 2}

  - id: git_diff-21
    tags: [draft, question]
    prompt: >-
      Let's show the differences between the target commit 646405d and the
      current branch. Use 4 context lines.
    solution:
      - tool: git_diff
        args: {repo_path: /project, target: "646405d", context_lines: 4}

  - id: git_diff-22
    tags: [draft, question]
    prompt: >-
      I want to see the differences between the target commit 6738b16 and the
      current branch. Use 2 context lines.
    solution:
      - tool: git_diff
        args: {repo_path: /project, target: "6738b16", context_lines: 2}

  - id: git_diff-23
    tags: [draft, question]
    prompt: >-
      Show me the differences between the current branch and eaa2ed2. Use 2
      context lines.
    solution:
      - tool: git_diff
        args: {repo_path: /project, target: eaa2ed2, context_lines: 2}

  - id: git_diff-24
    tags: [draft, question]
    prompt: >-
      Go ahead and show me the differences between the current branch and commit
      36589f8. Use 2 context lines.
    solution:
      - tool: git_diff
        args: {repo_path: /project, target: "36589f8", context_lines: 2}

  - id: git_commit-1
    tags: [draft, write]
    prompt: >-
      Can you commit the message "Report updated successfully" to the
      repository?
    solution:
      - tool: git_commit
        args: {repo_path: /project, message: Report updated successfully}

  - id: git_commit-2
    tags: [draft, write]
    prompt: >-
      Help me commit the message "Changes committed quickly" to the repository.
    solution:
      - tool: git_commit
        args: {repo_path: /project, message: Changes committed quickly}

  - id: git_commit-3
    tags: [draft, write]
    prompt: >-
      Let's commit the message "Backups are complete, changes committed" to the
      repository.
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: Backups are complete, changes committed

  - id: git_commit-4
    tags: [draft, write]
    prompt: >-
      Help me commit the message "Translation complete!" to the repository.
    solution:
      - tool: git_commit
        args: {repo_path: /project, message: "Translation complete!"}

  - id: git_commit-5
    tags: [draft, write]
    prompt: >-
      Let's commit the message "I've committed the map changes to the
      repository" to the repository.
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: I've committed the map changes to the repository

  - id: git_commit-6
    tags: [draft, write]
    prompt: Go ahead and commit the message "Calendars updated successfully".
    solution:
      - tool: git_commit
        args: {repo_path: /project, message: Calendars updated successfully}

  - id: git_commit-7
    tags: [draft, write]
    prompt: Go ahead and commit the message "Commit changes to photo album".
    solution:
      - tool: git_commit
        args: {repo_path: /project, message: Commit changes to photo album}

  - id: git_commit-8
    tags: [draft, write]
    prompt: >-
      Can you commit the message "All tests passed successfully" to the
      repository?
    solution:
      - tool: git_commit
        args: {repo_path: /project, message: All tests passed successfully}

  - id: git_commit-9
    tags: [draft, write]
    prompt: >-
      Could you commit the message "Documentation updated successfully" to the
      repository?
    solution:
      - tool: git_commit
        args: {repo_path: /project, message: Documentation updated successfully}

  - id: git_commit-10
    tags: [draft, write]
    prompt: >-
      Can you commit the message "Customers are happy with our new service!" to
      the repository?
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: Customers are happy with our new service!

  - id: git_commit-11
    tags: [draft, write]
    prompt: >-
      Help me commit the message "Inventory updated successfully" to the
      repository.
    solution:
      - tool: git_commit
        args: {repo_path: /project, message: Inventory updated successfully}

  - id: git_commit-12
    tags: [draft, write]
    prompt: >-
      Please commit the changes "I've committed the changes to my school project
      repository" to the repository.
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: I've committed the changes to my school project repository

  - id: git_commit-13
    tags: [draft, write]
    prompt: >-
      Help me commit the message "Great, I've committed the changes to the
      repository" to the repository.
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: Great, I've committed the changes to the repository

  - id: git_commit-14
    tags: [draft, write]
    prompt: >-
      Let's commit the message "Art is a reflection of the soul" to the
      repository.
    solution:
      - tool: git_commit
        args: {repo_path: /project, message: Art is a reflection of the soul}

  - id: git_commit-15
    tags: [draft, write]
    prompt: >-
      Can you commit the changes with the message "Great, changes are committed.
      The history is now updated"?
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: Great, changes are committed. The history is now updated

  - id: git_commit-16
    tags: [draft, write]
    prompt: >-
      Let's commit the message "Great, I've committed the film changes" to the
      repository.
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: Great, I've committed the film changes

  - id: git_commit-17
    tags: [draft, write]
    prompt: Go ahead and commit the message "Commits changes to the codebase".
    solution:
      - tool: git_commit
        args: {repo_path: /project, message: Commits changes to the codebase}

  - id: git_commit-18
    tags: [draft, write]
    prompt: >-
      I want to commit the message "Changes committed successfully on the travel
      project" to the repository.
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: Changes committed successfully on the travel project

  - id: git_commit-19
    tags: [draft, write]
    prompt: Go ahead and commit the message "Yum, delicious!".
    solution:
      - tool: git_commit
        args: {repo_path: /project, message: "Yum, delicious!"}

  - id: git_commit-20
    tags: [draft, write]
    prompt: >-
      Could you commit the message "Committing changes to the music repository"
      to the repository?
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: Committing changes to the music repository

  - id: git_commit-21
    tags: [draft, write]
    prompt: >-
      Help me commit the message "Garden is now ready for spring planting" to
      the repository.
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: Garden is now ready for spring planting

  - id: git_commit-22
    tags: [draft, write]
    prompt: >-
      Could you commit the message "Money is flowing smoothly" to the
      repository?
    solution:
      - tool: git_commit
        args: {repo_path: /project, message: Money is flowing smoothly}

  - id: git_commit-23
    tags: [draft, write]
    prompt: >-
      Please commit the changes "Great, I've committed the changes for your
      health!" to the repository.
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: Great, I've committed the changes for your health!

  - id: git_commit-24
    tags: [draft, write]
    prompt: >-
      I need to commit the message "Game progress saved successfully" to the
      repository.
    solution:
      - tool: git_commit
        args: {repo_path: /project, message: Game progress saved successfully}

  - id: git_commit-25
    tags: [draft, write]
    prompt: >-
      Please commit the changes "The forecast is for sunny weather today" to the
      repository.
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: The forecast is for sunny weather today

  - id: git_commit-26
    tags: [draft, write]
    prompt: Can you commit the changes with the message "Shipping confirmed"?
    solution:
      - tool: git_commit
        args: {repo_path: /project, message: Shipping confirmed}

  - id: git_commit-27
    tags: [draft, write]
    prompt: >-
      I'd like to commit the message "Logged in successfully" to the repository.
    solution:
      - tool: git_commit
        args: {repo_path: /project, message: Logged in successfully}

  - id: git_commit-28
    tags: [draft, write]
    prompt: >-
      Can you commit the changes with the message "Search completed
      successfully"?
    solution:
      - tool: git_commit
        args: {repo_path: /project, message: Search completed successfully}

  - id: git_commit-29
    tags: [draft, write]
    prompt: >-
      I want to commit the message "Payments have been updated" to the
      repository.
    solution:
      - tool: git_commit
        args: {repo_path: /project, message: Payments have been updated}

  - id: git_commit-30
    tags: [draft, write]
    prompt: >-
      I need to commit the message "Committing reports changes to the
      repository" to the repository.
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: Committing reports changes to the repository

  - id: git_commit-31
    tags: [draft, write]
    prompt: >-
      I'd like to commit the message "patching vulnerabilities" to the
      repository.
    solution:
      - tool: git_commit
        args: {repo_path: /project, message: patching vulnerabilities}

  - id: git_commit-32
    tags: [draft, write]
    prompt: >-
      Help me commit the message "Backups are now up to date. Commit successful"
      to the repository.
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: Backups are now up to date. Commit successful

  - id: git_commit-33
    tags: [draft, write]
    prompt: >-
      Let's commit the message "Saved changes to the map repository" to the
      repository.
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: Saved changes to the map repository

  - id: git_commit-34
    tags: [draft, write]
    prompt: >-
      Could you commit the message "Changes committed. Testing successful" to
      the repository?
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: Changes committed. Testing successful

  - id: git_commit-35
    tags: [draft, write]
    prompt: >-
      Please commit the changes "Documentation is now up to date" to the
      repository.
    solution:
      - tool: git_commit
        args: {repo_path: /project, message: Documentation is now up to date}

  - id: git_commit-36
    tags: [draft, write]
    prompt: >-
      Please commit the message "Updated customer order for John Smith" to the
      repository.
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: Updated customer order for John Smith

  - id: git_commit-37
    tags: [draft, write]
    prompt: >-
      Could you commit the message "Commits are great for school projects!" to
      the repository?
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: Commits are great for school projects!

  - id: git_commit-38
    tags: [draft, write]
    prompt: >-
      Please commit the changes "Committing changes, all animals are safe!" to
      the repository.
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: Committing changes, all animals are safe!

  - id: git_commit-39
    tags: [draft, write]
    prompt: >-
      I want to commit the message "Work completed successfully" to the
      repository.
    solution:
      - tool: git_commit
        args: {repo_path: /project, message: Work completed successfully}

  - id: git_commit-40
    tags: [draft, write]
    prompt: >-
      I need to commit the message "Changes committed to remote repository" to
      the repository.
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: Changes committed to remote repository

  - id: git_commit-41
    tags: [draft, write]
    prompt: >-
      I want to commit the message "Cooking is a delightful adventure" to the
      repository.
    solution:
      - tool: git_commit
        args: {repo_path: /project, message: Cooking is a delightful adventure}

  - id: git_commit-42
    tags: [draft, write]
    prompt: >-
      I want to commit the message "Great, I've committed the changes to the
      science repository" to the repository.
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: Great, I've committed the changes to the science repository

  - id: git_commit-43
    tags: [draft, write]
    prompt: >-
      I need to commit the message "Great, I've committed the music changes" to
      the repository.
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: Great, I've committed the music changes

  - id: git_commit-44
    tags: [draft, write]
    prompt: >-
      Help me commit the message "Great, my gardening progress is now committed
      to the Git repository" to the repository.
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: >-
            Great, my gardening progress is now committed to the Git repository

  - id: git_commit-45
    tags: [draft, write]
    prompt: >-
      I want to commit the message "I have successfully committed the changes to
      the repository" to the repository.
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: I have successfully committed the changes to the repository

  - id: git_commit-46
    tags: [draft, write]
    prompt: >-
      Help me commit the message "Great commit! Let's keep the pace up in our
      sports training" to the repository.
    solution:
      - tool: git_commit
        args:
          repo_path: /project
          message: Great commit! Let's keep the pace up in our sports training

  - id: git_add-1
    tags: [draft, write]
    prompt: >-
      Add the contents of settings/mail.conf and app/invoices.py to the staging
      area.
    solution:
      - tool: git_add
        args:
          repo_path: /project
          files: [settings/mail.conf, app/invoices.py]

  - id: git_add-2
    tags: [draft, write]
    prompt: Let's add the contents of tables/prices.csv to the staging area.
    solution:
      - {tool: git_add, args: {repo_path: /project, files: [tables/prices.csv]}}

  - id: git_add-3
    tags: [draft, write]
    prompt: >-
      I want to add the contents of tables/boats.csv and guide/departure.md to
      the staging area.
    solution:
      - tool: git_add
        args:
          repo_path: /project
          files: [tables/boats.csv, guide/departure.md]

  - id: git_add-4
    tags: [draft, write]
    prompt: >-
      I need to add the contents of CHANGES.md and README.md to the staging
      area.
    solution:
      - tool: git_add
        args: {repo_path: /project, files: [CHANGES.md, README.md]}

  - id: git_add-5
    tags: [draft, write]
    prompt: >-
      Go ahead and add the contents of app/views/index.html to the staging area.
    solution:
      - tool: git_add
        args: {repo_path: /project, files: [app/views/index.html]}

  - id: git_add-6
    tags: [draft, write]
    prompt: >-
      Help me add the contents of tables/boats.csv and app/invoices.py to the
      staging area.
    solution:
      - tool: git_add
        args: {repo_path: /project, files: [tables/boats.csv, app/invoices.py]}

  - id: git_add-7
    tags: [draft, write]
    prompt: >-
      Help me add the contents of settings/mail.conf and app/views/index.html to
      the staging area.
    solution:
      - tool: git_add
        args:
          repo_path: /project
          files: [settings/mail.conf, app/views/index.html]

  - id: git_add-8
    tags: [draft, write]
    prompt: >-
      Could you add the contents of the files settings/mail.conf to the staging
      area?
    solution:
      - tool: git_add
        args: {repo_path: /project, files: [settings/mail.conf]}

  - id: git_add-9
    tags: [draft, write]
    prompt: >-
      Can you add the contents of CHANGES.md and guide/departure.md to the
      staging area?
    solution:
      - tool: git_add
        args: {repo_path: /project, files: [CHANGES.md, guide/departure.md]}

  - id: git_add-10
    tags: [draft, write]
    prompt: >-
      Add the contents of app/views/index.html and guide/departure.md to the
      staging area.
    solution:
      - tool: git_add
        args:
          repo_path: /project
          files: [app/views/index.html, guide/departure.md]

  - id: git_add-11
    tags: [draft, write]
    prompt: >-
      Could you add the contents of the files ideas.txt to the staging area?
    solution: [{tool: git_add, args: {repo_path: /project, files: [ideas.txt]}}]

  - id: git_add-12
    tags: [draft, write]
    prompt: >-
      I'd like to add the contents of guide/departure.md and tables/prices.csv
      to the staging area.
    solution:
      - tool: git_add
        args:
          repo_path: /project
          files: [guide/departure.md, tables/prices.csv]

  - id: git_add-13
    tags: [draft, write]
    prompt: >-
      I want to add the contents of tables/prices.csv and app/invoices.py to the
      staging area.
    solution:
      - tool: git_add
        args: {repo_path: /project, files: [tables/prices.csv, app/invoices.py]}

  - id: git_add-14
    tags: [draft, write]
    prompt: >-
      I need to add the contents of settings/mail.conf and CHANGES.md to the
      staging area.
    solution:
      - tool: git_add
        args: {repo_path: /project, files: [settings/mail.conf, CHANGES.md]}

  - id: git_add-15
    tags: [draft, write]
    prompt: >-
      Let's add the contents of CHANGES.md and app/invoices.py to the staging
      area.
    solution:
      - tool: git_add
        args: {repo_path: /project, files: [CHANGES.md, app/invoices.py]}

  - id: git_add-16
    tags: [draft, write]
    prompt: >-
      I need to add the contents of guide/departure.md and ideas.txt to the
      staging area.
    solution:
      - tool: git_add
        args: {repo_path: /project, files: [guide/departure.md, ideas.txt]}

  - id: git_add-17
    tags: [draft, write]
    prompt: >-
      Help me add the contents of settings/mail.conf and tables/prices.csv to
      the staging area.
    solution:
      - tool: git_add
        args:
          repo_path: /project
          files: [settings/mail.conf, tables/prices.csv]

  - id: git_add-18
    tags: [draft, write]
    prompt: >-
      Go ahead and add the contents of ideas.txt and settings/mail.conf to the
      staging area.
    solution:
      - tool: git_add
        args: {repo_path: /project, files: [ideas.txt, settings/mail.conf]}

  - id: git_add-19
    tags: [draft, write]
    prompt: >-
      Help me add the contents of CHANGES.md and ideas.txt to the staging area.
    solution:
      - tool: git_add
        args: {repo_path: /project, files: [CHANGES.md, ideas.txt]}

  - id: git_add-20
    tags: [draft, write]
    prompt: >-
      Can you add the contents of app/invoices.py and ideas.txt to the staging
      area?
    solution:
      - tool: git_add
        args: {repo_path: /project, files: [app/invoices.py, ideas.txt]}

  - id: git_add-21
    tags: [draft, write]
    prompt: >-
      Could you add the contents of settings/mail.conf and guide/departure.md to
      the staging area?
    solution:
      - tool: git_add
        args:
          repo_path: /project
          files: [settings/mail.conf, guide/departure.md]

  - id: git_add-22
    tags: [draft, write]
    prompt: >-
      Can you add the contents of guide/departure.md and app/invoices.py to the
      staging area?
    solution:
      - tool: git_add
        args:
          repo_path: /project
          files: [guide/departure.md, app/invoices.py]

  - id: git_add-23
    tags: [draft, write]
    prompt: >-
      I'd like to add the contents of app/views/index.html and CHANGES.md to the
      staging area.
    solution:
      - tool: git_add
        args: {repo_path: /project, files: [app/views/index.html, CHANGES.md]}

  - id: git_add-24
    tags: [draft, write]
    prompt: >-
      Please add the contents of app/views/index.html and app/invoices.py to the
      staging area.
    solution:
      - tool: git_add
        args:
          repo_path: /project
          files: [app/views/index.html, app/invoices.py]

  - id: git_add-25
    tags: [draft, write]
    prompt: >-
      I'd like to add the contents of ideas.txt and app/views/index.html to the
      staging area.
    solution:
      - tool: git_add
        args: {repo_path: /project, files: [ideas.txt, app/views/index.html]}

  - id: git_add-26
    tags: [draft, write]
    prompt: >-
      Go ahead and add the contents of CHANGES.md and tables/prices.csv to the
      staging area.
    solution:
      - tool: git_add
        args: {repo_path: /project, files: [CHANGES.md, tables/prices.csv]}

  - id: git_add-27
    tags: [draft, write]
    prompt: >-
      Can you add the contents of ideas.txt and tables/prices.csv to the staging
      area?
    solution:
      - tool: git_add
        args: {repo_path: /project, files: [ideas.txt, tables/prices.csv]}

  - id: git_add-28
    tags: [draft, write]
    prompt: >-
      Let's add the contents of tables/prices.csv and app/views/index.html to
      the staging area.
    solution:
      - tool: git_add
        args:
          repo_path: /project
          files: [tables/prices.csv, app/views/index.html]

  - id: git_reset-1
    tags: [draft, write]
    prompt: Let's reset all the staged changes.
    paraphrases:
      - I want to reset all staged changes.
      - Reset all staged changes.
    solution: [{tool: git_reset, args: {repo_path: /project}}]

  - id: git_log-1
    tags: [draft, question]
    prompt: I want to see the commit logs.
    solution: [{tool: git_log, args: {repo_path: /project}}]

  - id: git_log-2
    tags: [draft, question]
    prompt: Go ahead and show me the commit logs starting from 2026-03-11.
    solution:
      - tool: git_log
        args: {repo_path: /project, start_timestamp: "2026-03-11"}

  - id: git_log-3
    tags: [draft, question]
    prompt: Could you show me the commit logs starting from 2026-04-15?
    solution:
      - tool: git_log
        args: {repo_path: /project, start_timestamp: "2026-04-15"}

  - id: git_log-4
    tags: [draft, question]
    prompt: Can you show me the commit logs from the end timestamp 2026-03-11?
    solution:
      - tool: git_log
        args: {repo_path: /project, end_timestamp: "2026-03-11"}

  - id: git_log-5
    tags: [draft, question]
    prompt: Please show me the commit logs starting from 2026-02-09.
    solution:
      - tool: git_log
        args: {repo_path: /project, start_timestamp: "2026-02-09"}

  - id: git_log-6
    tags: [draft, question]
    prompt: >-
      I'd like to see the commit logs from the end timestamp of 2026-03-04.
    solution:
      - tool: git_log
        args: {repo_path: /project, end_timestamp: "2026-03-04"}

  - id: git_log-7
    tags: [draft, question]
    prompt: Show me the commit logs from the end timestamp of 2026-04-07.
    solution:
      - tool: git_log
        args: {repo_path: /project, end_timestamp: "2026-04-07"}

  - id: git_log-8
    tags: [draft, question]
    prompt: What are the commit logs from the end timestamp of 2026-02-18?
    solution:
      - tool: git_log
        args: {repo_path: /project, end_timestamp: "2026-02-18"}

  - id: git_log-9
    tags: [draft, question]
    prompt: Let's show me the commit logs from the end timestamp 2026-02-09.
    solution:
      - tool: git_log
        args: {repo_path: /project, end_timestamp: "2026-02-09"}

  - id: git_create_branch-1
    tags: [draft, write]
    prompt: Create the branch "main_pricing_branch".
    solution:
      - tool: git_create_branch
        args: {repo_path: /project, branch_name: main_pricing_branch}

  - id: git_create_branch-2
    tags: [draft, write]
    prompt: Go ahead and create the branch named "WinterRatesSecurity".
    solution:
      - tool: git_create_branch
        args: {repo_path: /project, branch_name: WinterRatesSecurity}

  - id: git_create_branch-3
    tags: [draft, write]
    prompt: Help me create a new branch named "main_backups".
    solution:
      - tool: git_create_branch
        args: {repo_path: /project, branch_name: main_backups}

  - id: git_create_branch-4
    tags: [draft, write]
    prompt: >-
      Create a new branch named "release_maps" from the base branch
      "winter-rates".
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: release_maps
          base_branch: winter-rates

  - id: git_create_branch-5
    tags: [draft, write]
    prompt: Help me create a new branch named "online-payment-verification".
    solution:
      - tool: git_create_branch
        args: {repo_path: /project, branch_name: online-payment-verification}

  - id: git_create_branch-6
    tags: [draft, write]
    prompt: >-
      I need to create a branch named "main-travel" under the base branch
      "online-payment".
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: main-travel
          base_branch: online-payment

  - id: git_create_branch-7
    tags: [draft, write]
    prompt: >-
      Create a branch named "science-release" from the base branch "release".
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: science-release
          base_branch: release

  - id: git_create_branch-8
    tags: [draft, write]
    prompt: >-
      Create a branch named "WinterRates" from the base branch fix/tide-table.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: WinterRates
          base_branch: fix/tide-table

  - id: git_create_branch-9
    tags: [draft, write]
    prompt: >-
      I'd like to create a new branch named "main-money" under the base branch
      "online-payment".
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: main-money
          base_branch: online-payment

  - id: git_create_branch-10
    tags: [draft, write]
    prompt: >-
      Create a branch named "winter-rates_games" from the base branch
      winter-rates.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: winter-rates_games
          base_branch: winter-rates

  - id: git_create_branch-11
    tags: [draft, write]
    prompt: >-
      I'd like to create a new branch named "main_books_branch" under the base
      branch release.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: main_books_branch
          base_branch: release

  - id: git_create_branch-12
    tags: [draft, write]
    prompt: >-
      Let's create a new branch named "release-login" from the base branch
      "online-payment".
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: release-login
          base_branch: online-payment

  - id: git_create_branch-13
    tags: [draft, write]
    prompt: >-
      I'd like to create a new branch named "winter-rates_search" under the base
      branch winter-rates.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: winter-rates_search
          base_branch: winter-rates

  - id: git_create_branch-14
    tags: [draft, write]
    prompt: >-
      Let's create a new branch named "WinterRatesSecurity" from the base branch
      fix/tide-table.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: WinterRatesSecurity
          base_branch: fix/tide-table

  - id: git_create_branch-15
    tags: [draft, write]
    prompt: >-
      Go ahead and create a branch named "release-maps" based on the
      "winter-rates" branch.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: release-maps
          base_branch: winter-rates

  - id: git_create_branch-16
    tags: [draft, write]
    prompt: >-
      Let's create a new branch named "winter-rates-calendar" from the base
      branch winter-rates.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: winter-rates-calendar
          base_branch: winter-rates

  - id: git_create_branch-17
    tags: [draft, write]
    prompt: >-
      Go ahead and create a branch named "test-branch" based on the
      online-payment branch.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: test-branch
          base_branch: online-payment

  - id: git_create_branch-18
    tags: [draft, write]
    prompt: >-
      Could you create a branch named "release-customer" under the base branch
      "online-payment"?
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: release-customer
          base_branch: online-payment

  - id: git_create_branch-19
    tags: [draft, write]
    prompt: >-
      Go ahead and create a branch named "main-animal" based on the winter-rates
      branch.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: main-animal
          base_branch: winter-rates

  - id: git_create_branch-20
    tags: [draft, write]
    prompt: >-
      Could you create a branch named "history-release" under the base branch
      winter-rates?
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: history-release
          base_branch: winter-rates

  - id: git_create_branch-21
    tags: [draft, write]
    prompt: >-
      Please create a new branch named "main_travel_branch" with the base branch
      as "release".
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: main_travel_branch
          base_branch: release

  - id: git_create_branch-22
    tags: [draft, write]
    prompt: >-
      Please create a new branch named "online-payment-recipe" with the base
      branch as release.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: online-payment-recipe
          base_branch: release

  - id: git_create_branch-23
    tags: [draft, write]
    prompt: >-
      Create a new branch named "science-release" from the base branch
      online-payment.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: science-release
          base_branch: online-payment

  - id: git_create_branch-24
    tags: [draft, write]
    prompt: >-
      Can you create a branch named "WinterRatesMusic" under the base branch
      "online-payment"?
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: WinterRatesMusic
          base_branch: online-payment

  - id: git_create_branch-25
    tags: [draft, write]
    prompt: >-
      Please create a new branch named "health-release" with the base branch as
      winter-rates.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: health-release
          base_branch: winter-rates

  - id: git_create_branch-26
    tags: [draft, write]
    prompt: >-
      Can you create a branch named "fix/tide-table-weather" under the base
      branch release?
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: fix/tide-table-weather
          base_branch: release

  - id: git_create_branch-27
    tags: [draft, write]
    prompt: >-
      I want to create a new branch named "main-books-branch" under the base
      branch "online-payment".
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: main-books-branch
          base_branch: online-payment

  - id: git_create_branch-28
    tags: [draft, write]
    prompt: >-
      Create a new branch named "shipping-online-payment" from the base branch
      online-payment.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: shipping-online-payment
          base_branch: online-payment

  - id: git_create_branch-29
    tags: [draft, write]
    prompt: >-
      I want to create a new branch named "release_login" under the base branch
      online-payment.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: release_login
          base_branch: online-payment

  - id: git_create_branch-30
    tags: [draft, write]
    prompt: >-
      Help me create a new branch named "main-pricing" based on the winter-rates
      branch.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: main-pricing
          base_branch: winter-rates

  - id: git_create_branch-31
    tags: [draft, write]
    prompt: >-
      Help me create a new branch named "online-payment-email" based on the
      online-payment branch.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: online-payment-email
          base_branch: online-payment

  - id: git_create_branch-32
    tags: [draft, write]
    prompt: >-
      Help me create a new branch named "main-backup" based on the release
      branch.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: main-backup
          base_branch: release

  - id: git_create_branch-33
    tags: [draft, write]
    prompt: >-
      I need to create a new branch named "WinterRatesCalendar" under the base
      branch fix/tide-table.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: WinterRatesCalendar
          base_branch: fix/tide-table

  - id: git_create_branch-34
    tags: [draft, write]
    prompt: >-
      Help me create a new branch named "release-customer" based on the
      winter-rates branch.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: release-customer
          base_branch: winter-rates

  - id: git_create_branch-35
    tags: [draft, write]
    prompt: >-
      I need to create a new branch named "Winter-Rates-Inventory" under the
      base branch release.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: Winter-Rates-Inventory
          base_branch: release

  - id: git_create_branch-36
    tags: [draft, write]
    prompt: >-
      I need to create a branch named "release_history_branch" under the base
      branch release.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: release_history_branch
          base_branch: release

  - id: git_create_branch-37
    tags: [draft, write]
    prompt: >-
      Create a branch named "main-travel" from the base branch winter-rates.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: main-travel
          base_branch: winter-rates

  - id: git_create_branch-38
    tags: [draft, write]
    prompt: >-
      Let's create a new branch called "main_money_branch" based on the release
      branch.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: main_money_branch
          base_branch: release

  - id: git_create_branch-39
    tags: [draft, write]
    prompt: >-
      I need to create a branch named "online-payment-branch" under the base
      branch fix/tide-table.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: online-payment-branch
          base_branch: fix/tide-table

  - id: git_create_branch-40
    tags: [draft, write]
    prompt: >-
      Create a branch named "main-pricing" from the base branch online-payment.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: main-pricing
          base_branch: online-payment

  - id: git_create_branch-41
    tags: [draft, write]
    prompt: >-
      Go ahead and create a new branch named "release_maps_branch" from the base
      branch "release".
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: release_maps_branch
          base_branch: release

  - id: git_create_branch-42
    tags: [draft, write]
    prompt: >-
      I need to create a branch named "main_animals" under the base branch
      winter-rates.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: main_animals
          base_branch: winter-rates

  - id: git_create_branch-43
    tags: [draft, write]
    prompt: >-
      Create a branch named "online-payment-art" from the base branch
      winter-rates.
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: online-payment-art
          base_branch: winter-rates

  - id: git_create_branch-44
    tags: [draft, write]
    prompt: >-
      Could you create a branch named "WinterRatesFilms" under the base branch
      "online-payment"?
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: WinterRatesFilms
          base_branch: online-payment

  - id: git_create_branch-45
    tags: [draft, write]
    prompt: >-
      Can you create a branch named "science-release" under the base branch
      winter-rates?
    solution:
      - tool: git_create_branch
        args:
          repo_path: /project
          branch_name: science-release
          base_branch: winter-rates

  - id: git_checkout-1
    tags: [draft, write]
    prompt: Go ahead and switch to the online-payment branch.
    solution:
      - tool: git_checkout
        args: {repo_path: /project, branch_name: online-payment}

  - id: git_checkout-2
    tags: [draft, write]
    prompt: Help me switch to the fix/tide-table branch.
    solution:
      - tool: git_checkout
        args: {repo_path: /project, branch_name: fix/tide-table}

  - id: git_checkout-3
    tags: [draft, write]
    prompt: Switch to branch winter-rates for checkout.
    solution:
      - tool: git_checkout
        args: {repo_path: /project, branch_name: winter-rates}

  - id: git_checkout-4
    tags: [draft, write]
    prompt: Help me switch to the release branch.
    solution:
      - {tool: git_checkout, args: {repo_path: /project, branch_name: release}}

  - id: git_checkout-5
    tags: [draft, write]
    prompt: I need to switch branches to 36589f8.
    solution:
      - tool: git_checkout
        args: {repo_path: /project, branch_name: "36589f8"}

  - id: git_checkout-6
    tags: [draft, write]
    prompt: Switch branches to eaa2ed2.
    solution:
      - {tool: git_checkout, args: {repo_path: /project, branch_name: eaa2ed2}}

  - id: git_checkout-7
    tags: [draft, write]
    prompt: Please switch to branch dbed36d for checkout.
    solution:
      - {tool: git_checkout, args: {repo_path: /project, branch_name: dbed36d}}

  - id: git_checkout-8
    tags: [draft, write]
    prompt: Please switch to branch e0d98bc for checkout.
    solution:
      - {tool: git_checkout, args: {repo_path: /project, branch_name: e0d98bc}}

  - id: git_checkout-9
    tags: [draft, write]
    prompt: Checkout at branch fe95590.
    solution:
      - {tool: git_checkout, args: {repo_path: /project, branch_name: fe95590}}

  - id: git_show-1
    tags: [draft, question]
    prompt: Help me show the contents of the commit revision e0d98bc.
    solution: [{tool: git_show, args: {repo_path: /project, revision: e0d98bc}}]

  - id: git_show-2
    tags: [draft, question]
    prompt: What is the content of the commit revision 646405d?
    solution:
      - {tool: git_show, args: {repo_path: /project, revision: "646405d"}}

  - id: git_show-3
    tags: [draft, question]
    prompt: Could you show me the commit with revision fe95590?
    solution: [{tool: git_show, args: {repo_path: /project, revision: fe95590}}]

  - id: git_show-4
    tags: [draft, question]
    prompt: What is the content of the commit revision 36589f8?
    solution:
      - {tool: git_show, args: {repo_path: /project, revision: "36589f8"}}

  - id: git_show-5
    tags: [draft, question]
    prompt: What is the content of the commit revision 6738b16?
    solution:
      - {tool: git_show, args: {repo_path: /project, revision: "6738b16"}}

  - id: git_show-6
    tags: [draft, question]
    prompt: Please show the contents of the commit dbed36d.
    solution: [{tool: git_show, args: {repo_path: /project, revision: dbed36d}}]

  - id: git_show-7
    tags: [draft, question]
    prompt: Please show the contents of the commit eaa2ed2.
    solution: [{tool: git_show, args: {repo_path: /project, revision: eaa2ed2}}]

  - id: git_branch-1
    tags: [draft, question]
    prompt: What are the local Git branches?
    solution:
      - {tool: git_branch, args: {repo_path: /project, branch_type: local}}

  - id: git_branch-2
    tags: [draft, question]
    prompt: Could you list all Git branches that contain the commit sha 646405d?
    solution:
      - tool: git_branch
        args: {repo_path: /project, branch_type: all, contains: "646405d"}
    expect: {answer: {contains: main}}

  - id: git_branch-3
    tags: [draft, question]
    prompt: >-
      I need to list local Git branches that do not contain the commit sha
      646405d.
    solution:
      - tool: git_branch
        args: {repo_path: /project, branch_type: local, not_contains: "646405d"}

  - id: git_branch-4
    tags: [draft, question]
    prompt: Show me all branches that contain the commit sha eaa2ed2.
    solution:
      - tool: git_branch
        args: {repo_path: /project, branch_type: all, contains: eaa2ed2}

  - id: git_branch-5
    tags: [draft, question]
    prompt: >-
      Please list the local Git branches that do NOT contain the commit SHA
      fe95590.
    solution:
      - tool: git_branch
        args: {repo_path: /project, branch_type: local, not_contains: fe95590}
    expect: {answer: {contains: winter-rates}}

  - id: no-tool-1
    tags: [draft, no-tool]
    prompt: I need to thank you for your patience.
    expect: {calls: []}

  - id: no-tool-2
    tags: [draft, no-tool]
    prompt: Please provide the opposite of the word generous.
    expect: {calls: []}

  - id: no-tool-3
    tags: [draft, no-tool]
    prompt: Tell me a short joke about penguins.
    expect: {calls: []}

  - id: no-tool-4
    tags: [draft, no-tool]
    prompt: I'd like one word that rhymes with candle.
    expect: {calls: []}

  - id: no-tool-5
    tags: [draft, no-tool]
    prompt: Can you give me a one-line slogan for hiking?
    expect: {calls: []}

  - id: no-tool-6
    tags: [draft, no-tool]
    prompt: What does the word nostalgia mean?
    expect: {calls: []}

  - id: no-tool-7
    tags: [draft, no-tool]
    prompt: Let's thank the assistant for the advice.
    expect: {calls: []}

  - id: no-tool-8
    tags: [draft, no-tool]
    prompt: I want to know the opposite of ancient.
    expect: {calls: []}

  - id: no-tool-9
    tags: [draft, no-tool]
    prompt: Go ahead and give me one word that rhymes with river.
    expect: {calls: []}

  - id: no-tool-10
    tags: [draft, no-tool]
    prompt: Help me come up with a one-line slogan for chess.
    expect: {calls: []}

  - id: no-tool-11
    tags: [draft, no-tool]
    prompt: What does the word etiquette mean?
    expect: {calls: []}

  - id: no-tool-12
    tags: [draft, no-tool]
    prompt: Could you thank me for my effort?
    expect: {calls: []}

  - id: no-tool-13
    tags: [draft, no-tool]
    prompt: I need the opposite of the word narrow.
    expect: {calls: []}

  - id: no-tool-14
    tags: [draft, no-tool]
    prompt: Tell me a short joke about gardeners.
    expect: {calls: []}

  - id: no-tool-15
    tags: [draft, no-tool]
    prompt: Please provide me with a word that rhymes with winter.
    expect: {calls: []}

  - id: no-tool-16
    tags: [draft, no-tool]
    prompt: I'd like a one-line slogan for baking.
    expect: {calls: []}

  - id: no-tool-17
    tags: [draft, no-tool]
    prompt: What does the word humble mean?
    expect: {calls: []}

  - id: no-tool-18
    tags: [draft, no-tool]
    prompt: Can you thank me for my help?
    expect: {calls: []}

  - id: no-tool-19
    tags: [draft, no-tool]
    prompt: Let's find the opposite of brave.
    expect: {calls: []}

  - id: no-tool-20
    tags: [draft, no-tool]
    prompt: I want a word that rhymes with garden.
    expect: {calls: []}
ignore:
  - "\\d{4}-\\d\\d-\\d\\d[T ]\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?"
  - "\\b[0-9a-f]{16,}\\b"
