  improved:
    extends: current
    tools:
      git_status: {hidden: true}
      show_working_tree_status:
        fixed: {repo_path: /project}
        calls: git_status
      git_diff_unstaged: {hidden: true}
      show_diff_unstaged_changes:
        fixed: {repo_path: /project}
        calls: git_diff_unstaged
      git_diff_staged: {hidden: true}
      show_diff_staged_changes:
        omit: [context_lines]
        fixed: {repo_path: /project}
        calls: git_diff_staged
      git_diff: {hidden: true}
      show_diff_between_branches:
        fixed: {repo_path: /project}
        calls: git_diff
      git_commit: {hidden: true}
      record_commit_changes_repository:
        fixed: {repo_path: /project}
        calls: git_commit
      git_add: {hidden: true}
      add_file_contents: {fixed: {repo_path: /project}, calls: git_add}
      git_reset: {hidden: true}
      unstage_reset_staged_changes:
        fixed: {repo_path: /project}
        calls: git_reset
      git_log: {hidden: true}
      show_commit_logs:
        omit: [max_count, start_timestamp, end_timestamp]
        fixed: {repo_path: /project}
        calls: git_log
      git_create_branch: {hidden: true}
      create_new_branch:
        fixed: {repo_path: /project}
        calls: git_create_branch
      git_checkout: {hidden: true}
      switch_checkout_branches:
        fixed: {repo_path: /project}
        calls: git_checkout
      git_show: {hidden: true}
      show_contents_commit: {fixed: {repo_path: /project}, calls: git_show}
      git_branch: {hidden: true}
      list_git_branches:
        omit: [not_contains]
        fixed: {repo_path: /project}
        calls: git_branch
    shots:
      - prompt: Go ahead and commit the message "Lanvik and safrix".
        calls:
          - tool: git_commit
            args: {message: Lanvik and safrix, repo_path: /project}
            returns: ok
        answer: Done.
      - prompt: >-
          Let's add the contents of falzen/wiltrop.csv to the staging area.
        calls:
          - tool: git_add
            args: {files: [falzen/wiltrop.csv], repo_path: /project}
            returns: ok
        answer: Done.
      - {prompt: "Which colour do blue and yellow make?", answer: Green.}
      - prompt: Please unstage all staged changes.
        calls: [{tool: git_reset, args: {repo_path: /project}, returns: ok}]
        answer: Done.
      - prompt: >-
          Help me create a new branch named "tundrik" based on the velmop
          branch.
        calls:
          - tool: git_create_branch
            args:
              branch_name: tundrik
              base_branch: velmop
              repo_path: /project
            returns: ok
        answer: Done.
      - {prompt: "Thanks, that helps!", answer: "You're welcome."}
      - prompt: Help me create a new branch named "lanvik".
        calls:
          - tool: git_create_branch
            args: {branch_name: lanvik, repo_path: /project}
            returns: ok
        answer: Done.
      - prompt: Help me switch to the wiltrop branch.
        calls:
          - tool: git_checkout
            args: {branch_name: wiltrop, repo_path: /project}
            returns: ok
        answer: Done.
      - {prompt: I need a name for my goldfish., answer: "How about Bubbles?"}
      - prompt: Please show the working tree status.
        calls:
          - tool: git_status
            args: {repo_path: /project}
            returns: jundle, meddox
        answer: "Here it is: jundle, meddox."
      - prompt: >-
          Please show changes in the working directory that are not yet staged.
        calls:
          - tool: git_diff_unstaged
            args: {repo_path: /project}
            returns: marvox, quorbel
        answer: "Here it is: marvox, quorbel."
      - prompt: Can you put "good morning" into Spanish?
        answer: Buenos días.
      - prompt: Show me the staged changes.
        calls:
          - tool: git_diff_staged
            args: {repo_path: /project}
            returns: falzen, wiltrop
        answer: "Here it is: falzen, wiltrop."
      - prompt: >-
          Could you show me the differences between the current branch and
          670671c?
        calls:
          - tool: git_diff
            args: {target: "670671c", repo_path: /project}
            returns: tundrik, cozmar
        answer: "Here it is: tundrik, cozmar."
      - prompt: Write a line of verse about rain.
        answer: Soft rain taps on the glass.
      - prompt: I want to see the commit logs.
        calls:
          - tool: git_log
            args: {repo_path: /project}
            returns: velmop, safrix
        answer: "Here it is: velmop, safrix."
      - prompt: Could you show me the commit with revision c6f3ac5?
        calls:
          - tool: git_show
            args: {revision: c6f3ac5, repo_path: /project}
            returns: cobzil, jundle
        answer: "Here it is: cobzil, jundle."
      - prompt: What are the local Git branches?
        calls:
          - tool: git_branch
            args: {branch_type: local, repo_path: /project}
            returns: lanvik, marvox
        answer: "Here it is: lanvik, marvox."

