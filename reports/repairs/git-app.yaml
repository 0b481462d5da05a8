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

