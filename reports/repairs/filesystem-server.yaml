  improved:
    extends: current
    tools:
      list_directory:
        description: |-
          Get a detailed listing of all files and directories in a specified path.
          path: the name that the user gave, word for word.
      read_text_file:
        description: |-
          Read the complete contents of a file from the file system as text.
          path: the name that the user gave, word for word.
      list_directory_with_sizes:
        description: |-
          Get a detailed listing of all files and directories in a specified path, including sizes.
          path: the name that the user gave, word for word.
      search_files:
        description: |-
          Recursively search for files and directories matching a pattern.
          path: the name that the user gave, word for word.
      get_file_info:
        description: |-
          Retrieve detailed metadata about a file or directory.
          path: the name that the user gave, word for word.
      read_media_file:
        description: |-
          Read a file and return it as a base64-encoded content block with its MIME type.
          path: the name that the user gave, word for word.
      read_multiple_files:
        description: Read the contents of multiple files simultaneously.
      directory_tree:
        description: |-
          Get a recursive tree view of files and directories as a JSON structure.
          path: the name that the user gave, word for word.
      list_allowed_directories:
        description: >-
          Returns the list of directories that this server is allowed to access.
      edit_file:
        description: |-
          Make line-based edits to a text file. Each edit replaces exact line sequences with new content. Returns a git-style diff showing the changes made. Only works within allowed directories.
          path: the name that the user gave, word for word.
      write_file:
        description: |-
          Create a new file or completely overwrite an existing file with new content. Use with caution as it will overwrite existing files without warning. Handles text content with proper encoding. Only works within allowed directories.
          path: the name that the user gave, word for word.
      create_directory:
        description: |-
          Create a new directory or ensure a directory exists. Can create multiple nested directories in one operation. If the directory already exists, this operation will succeed silently. Perfect for setting up directory structures for projects or ensuring required paths exist. Only works within allowed directories.
          path: the name that the user gave, word for word.
      read_file:
        description: |-
          Read the complete contents of a file as text. DEPRECATED: Use read_text_file instead.
          path: the name that the user gave, word for word.
      move_file:
        description: |-
          Move or rename files and directories. Can move files between directories and rename them in a single operation. If the destination exists, the operation will fail. Works across different directories and can be used for simple renaming within the same directory. Both source and destination must be within allowed directories.
          source: the name that the user gave, word for word.
          destination: the name that the user gave, word for word.

