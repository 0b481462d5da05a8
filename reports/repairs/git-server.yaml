  improved:
    extends: current
    tools:
      git_diff_unstaged: {fixed: {repo_path: /project}}
      git_diff_staged: {omit: [context_lines], fixed: {repo_path: /project}}
      git_diff:
        examples:
          - >-
            "Could you show me the differences between the current branch and
            4e07408?" -> {"target":"4e07408"}
        fixed: {repo_path: /project}
      git_commit: {fixed: {repo_path: /project}}
      git_add:
        examples:
          - >-
            "Help me add the contents of Tundra.md and velvet.txt to the staging
            area." -> {"files":["Tundra.md","velvet.txt"]}
        fixed: {repo_path: /project}
      git_log:
        omit: [max_count, start_timestamp]
        fixed: {repo_path: /project}
      git_create_branch:
        examples:
          - >-
            "Help me create a new branch named "lantern" based on the meadow
            branch." -> {"branch_name":"lantern","base_branch":"meadow"}
        fixed: {repo_path: /project}
      git_checkout:
        examples:
          - "\"Help me switch to the juniper branch.\" -> {\"branch_name\":\"juniper\"}"
        fixed: {repo_path: /project}
      git_show: {fixed: {repo_path: /project}}
      git_branch:
        examples:
          - >-
            "Please list the local Git branches that do NOT contain the commit
            SHA 6b51d43." -> {"branch_type":"local","not_contains":"6b51d43"}
        fixed: {repo_path: /project}

