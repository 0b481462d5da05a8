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
      - prompt: Go ahead and commit the message "Lantern and saffron".
        calls:
          - tool: git_commit
            args: {message: Lantern and saffron, repo_path: /project}
            returns: ok
        answer: Done.
      - prompt: Let's add the contents of falcon/willow.csv to the staging area.
        calls:
          - tool: git_add
            args: {files: [falcon/willow.csv], repo_path: /project}
            returns: ok
        answer: Done.
      - {prompt: "Which colour do blue and yellow make?", answer: Green.}
      - prompt: Please unstage all staged changes.
        calls: [{tool: git_reset, args: {repo_path: /project}, returns: ok}]
        answer: Done.
      - prompt: >-
          Help me create a new branch named "tundra" based on the velvet branch.
        calls:
          - tool: git_create_branch
            args:
              branch_name: tundra
              base_branch: velvet
              repo_path: /project
            returns: ok
        answer: Done.
      - {prompt: "Thanks, that helps!", answer: "You're welcome."}
      - prompt: Help me create a new branch named "lantern".
        calls:
          - tool: git_create_branch
            args: {branch_name: lantern, repo_path: /project}
            returns: ok
        answer: Done.
      - prompt: Help me switch to the willow branch.
        calls:
          - tool: git_checkout
            args: {branch_name: willow, repo_path: /project}
            returns: ok
        answer: Done.
      - {prompt: I need a name for my goldfish., answer: "How about Bubbles?"}
      - prompt: Please show the working tree status.
        calls:
          - tool: git_status
            args: {repo_path: /project}
            returns: juniper, meadow
        answer: "Here it is: juniper, meadow."
      - prompt: >-
          Please show changes in the working directory that are not yet staged.
        calls:
          - tool: git_diff_unstaged
            args: {repo_path: /project}
            returns: marble, quartz
        answer: "Here it is: marble, quartz."
      - prompt: Can you put "good morning" into Spanish?
        answer: Buenos días.
      - prompt: Show me the staged changes.
        calls:
          - tool: git_diff_staged
            args: {repo_path: /project}
            returns: falcon, willow
        answer: "Here it is: falcon, willow."
      - prompt: >-
          Could you show me the differences between the current branch and
          670671c?
        calls:
          - tool: git_diff
            args: {target: "670671c", repo_path: /project}
            returns: tundra, copper
        answer: "Here it is: tundra, copper."
      - prompt: Write a line of verse about rain.
        answer: Soft rain taps on the glass.
      - prompt: I want to see the commit logs.
        calls:
          - tool: git_log
            args: {repo_path: /project}
            returns: velvet, saffron
        answer: "Here it is: velvet, saffron."
      - prompt: Could you show me the commit with revision c6f3ac5?
        calls:
          - tool: git_show
            args: {revision: c6f3ac5, repo_path: /project}
            returns: cobalt, juniper
        answer: "Here it is: cobalt, juniper."
      - prompt: What are the local Git branches?
        calls:
          - tool: git_branch
            args: {branch_type: local, repo_path: /project}
            returns: lantern, marble
        answer: "Here it is: lantern, marble."

