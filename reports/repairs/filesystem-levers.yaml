  # Levers that `harden` does not use, for the bundled `filesystem`.
  # smollm3:3b's first reply when it was given each tool's first sentence, and asked for a name in a
  # user's words and a short description. It swapped the first two names, which stay as they are.
  writer:
    tools:
      read_file: {description: "Read the complete contents of a file as text."}
      read_text_file: {description: "Read the complete contents of a file from the file system as text. (Note: This is redundant, but I'll keep it for consistency.)"}
      read_media_file: {hidden: true}
      read_base64_content_block_with_mime_type: {calls: read_media_file, description: "Read a file and return it as a base64-encoded content block with its MIME type."}
      read_multiple_files: {hidden: true}
      read_many_files: {calls: read_multiple_files, description: "Read the contents of multiple files simultaneously."}
      write_file: {hidden: true}
      write_text_file: {calls: write_file, description: "Create a new file or completely overwrite an existing file with new content."}
      edit_file: {hidden: true}
      edit_text_file: {calls: edit_file, description: "Make line-based edits to a text file."}
      create_directory: {hidden: true}
      create_dir: {calls: create_directory, description: "Create a new directory or ensure a directory exists."}
      list_directory: {hidden: true}
      list_files_in_path: {calls: list_directory, description: "Get a detailed listing of all files and directories in a specified path."}
      list_directory_with_sizes: {hidden: true}
      list_files_and_dirs_with_sizes: {calls: list_directory_with_sizes, description: "Get a detailed listing of all files and directories in a specified path, including sizes."}
      directory_tree: {hidden: true}
      dir_tree: {calls: directory_tree, description: "Get a recursive tree view of files and directories as a JSON structure."}
      move_file: {hidden: true}
      move_or_rename_file: {calls: move_file, description: "Move or rename files and directories."}
      search_files: {hidden: true}
      search_for_files: {calls: search_files, description: "Recursively search for files and directories matching a pattern."}
      get_file_info: {hidden: true}
      get_file_metadata: {calls: get_file_info, description: "Retrieve detailed metadata about a file or directory."}
      list_allowed_directories: {hidden: true}
      list_allowed_dirs: {calls: list_allowed_directories, description: "Returns the list of directories that this server is allowed to access."}
  # The same, with the twelve renamed tools in the opposite order.
  writer-reversed:
    tools:
      read_file: {description: "Read the complete contents of a file as text."}
      read_text_file: {description: "Read the complete contents of a file from the file system as text. (Note: This is redundant, but I'll keep it for consistency.)"}
      list_allowed_directories: {hidden: true}
      list_allowed_dirs: {calls: list_allowed_directories, description: "Returns the list of directories that this server is allowed to access."}
      get_file_info: {hidden: true}
      get_file_metadata: {calls: get_file_info, description: "Retrieve detailed metadata about a file or directory."}
      search_files: {hidden: true}
      search_for_files: {calls: search_files, description: "Recursively search for files and directories matching a pattern."}
      move_file: {hidden: true}
      move_or_rename_file: {calls: move_file, description: "Move or rename files and directories."}
      directory_tree: {hidden: true}
      dir_tree: {calls: directory_tree, description: "Get a recursive tree view of files and directories as a JSON structure."}
      list_directory_with_sizes: {hidden: true}
      list_files_and_dirs_with_sizes: {calls: list_directory_with_sizes, description: "Get a detailed listing of all files and directories in a specified path, including sizes."}
      list_directory: {hidden: true}
      list_files_in_path: {calls: list_directory, description: "Get a detailed listing of all files and directories in a specified path."}
      create_directory: {hidden: true}
      create_dir: {calls: create_directory, description: "Create a new directory or ensure a directory exists."}
      edit_file: {hidden: true}
      edit_text_file: {calls: edit_file, description: "Make line-based edits to a text file."}
      write_file: {hidden: true}
      write_text_file: {calls: write_file, description: "Create a new file or completely overwrite an existing file with new content."}
      read_multiple_files: {hidden: true}
      read_many_files: {calls: read_multiple_files, description: "Read the contents of multiple files simultaneously."}
      read_media_file: {hidden: true}
      read_base64_content_block_with_mime_type: {calls: read_media_file, description: "Read a file and return it as a base64-encoded content block with its MIME type."}
  # The fixture's files and folders, wherever a path has to exist.
  enum:
    tools:
      read_file:
        parameters: {"type": "object", "properties": {"path": {"type": "string", "enum": &files ["/project/README.md", "/project/config/app.ini", "/project/config/shop.json", "/project/data/orders.csv", "/project/data/stock.csv", "/project/docs/setup.md", "/project/docs/shipping.md", "/project/draft.txt", "/project/logs/app.log", "/project/src/billing/invoice.py", "/project/src/main.py"] }, "tail": {"description": "If provided, returns only the last N lines of the file", "type": "number"}, "head": {"description": "If provided, returns only the first N lines of the file", "type": "number"}}, "required": ["path"]}
      read_text_file:
        parameters: {"type": "object", "properties": {"path": {"type": "string", "enum": *files }, "tail": {"description": "If provided, returns only the last N lines of the file", "type": "number"}, "head": {"description": "If provided, returns only the first N lines of the file", "type": "number"}}, "required": ["path"]}
      edit_file:
        parameters: {"type": "object", "properties": {"path": {"type": "string", "enum": *files }, "edits": {"type": "array", "items": {"type": "object", "properties": {"oldText": {"type": "string", "description": "Text to search for - must match exactly"}, "newText": {"type": "string", "description": "Text to replace with"}}, "required": ["oldText", "newText"]}}, "dryRun": {"default": false, "description": "Preview changes using git-style diff format", "type": "boolean"}}, "required": ["path", "edits"]}
      get_file_info:
        parameters: {"type": "object", "properties": {"path": {"type": "string", "enum": *files }}, "required": ["path"]}
      list_directory:
        parameters: {"type": "object", "properties": {"path": {"type": "string", "enum": &folders ["/project", "/project/config", "/project/data", "/project/docs", "/project/logs", "/project/src", "/project/src/billing"] }}, "required": ["path"]}
      list_directory_with_sizes:
        parameters: {"type": "object", "properties": {"path": {"type": "string", "enum": *folders }, "sortBy": {"default": "name", "description": "Sort entries by name or size", "type": "string", "enum": ["name", "size"]}}, "required": ["path"]}
      directory_tree:
        parameters: {"type": "object", "properties": {"path": {"type": "string", "enum": *folders }, "excludePatterns": {"default": [], "type": "array", "items": {"type": "string"}}}, "required": ["path"]}
      search_files:
        parameters: {"type": "object", "properties": {"path": {"type": "string", "enum": *folders }, "pattern": {"type": "string"}, "excludePatterns": {"default": [], "type": "array", "items": {"type": "string"}}}, "required": ["path", "pattern"]}
