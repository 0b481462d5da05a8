  improved:
    extends: current
    tools:
      git_diff_unstaged: {fixed: {repo_path: /project}}
      git_diff_staged: {omit: [context_lines], fixed: {repo_path: /project}}
      git_diff: {fixed: {repo_path: /project}}
      git_commit: {fixed: {repo_path: /project}}
      git_add: {fixed: {repo_path: /project}}
      git_log:
        omit: [max_count, start_timestamp]
        fixed: {repo_path: /project}
      git_create_branch: {fixed: {repo_path: /project}}
      git_checkout: {fixed: {repo_path: /project}}
      git_show: {fixed: {repo_path: /project}}
      git_branch: {fixed: {repo_path: /project}}
    shots:
      - prompt: >-
          Please list the local Git branches that do NOT contain the commit SHA
          6b51d43.
        calls:
          - tool: git_branch
            args:
              branch_type: local
              not_contains: "6b51d43"
              repo_path: /project
            returns: tundra, copper
        answer: "Here it is: tundra, copper."
      - {prompt: "Which colour do blue and yellow make?", answer: Green.}
      - prompt: >-
          Help me add the contents of Tundra.md and velvet.txt to the staging
          area.
        calls:
          - tool: git_add
            args: {files: [Tundra.md, velvet.txt], repo_path: /project}
            returns: ok
        answer: Done.
      - {prompt: I need a name for my goldfish., answer: "How about Bubbles?"}
      - prompt: Help me switch to the juniper branch.
        calls:
          - tool: git_checkout
            args: {branch_name: juniper, repo_path: /project}
            returns: ok
        answer: Done.
      - prompt: Can you put "good morning" into Spanish?
        answer: Buenos días.
      - prompt: >-
          Could you show me the differences between the current branch and
          4e07408?
        calls:
          - tool: git_diff
            args: {target: "4e07408", repo_path: /project}
            returns: quartz, tundra
        answer: "Here it is: quartz, tundra."
      - prompt: >-
          Help me create a new branch named "lantern" based on the meadow
          branch.
        calls:
          - tool: git_create_branch
            args:
              branch_name: lantern
              base_branch: meadow
              repo_path: /project
            returns: ok
        answer: Done.

