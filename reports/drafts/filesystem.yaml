# A callgauge scenario. Running it starts or contacts the servers below.
# Relative paths start from this file's folder, and `${VAR}` in a server's entry
# is read from the environment.

# The server works on a copy of this folder, which is made anew after each trial
# that wrote. Models and cases know it as /project.
fixture:
  copy: data/filesystem
system: The project is in /project.

# A case with a `solution` is a task: any route passes that leaves the same
# state. That is what these probes read; `files` leaves out `.git`.
observe: {files: {files: "."}}

servers:
  main:
    command: mcp-server-filesystem
    args: ["${FIXTURE}"]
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
      # read_file:
      #   description: >-
      #     Read the complete contents of a file as text. DEPRECATED: Use read_text_file
      #     instead.
      #   parameters:
      #     $schema: http://json-schema.org/draft-07/schema#
      #     type: object
      #     properties:
      #       path: {type: string}
      #       tail:
      #         description: If provided, returns only the last N lines of the file
      #         type: number
      #       head:
      #         description: If provided, returns only the first N lines of the file
      #         type: number
      #     required: [path]

      # read_text_file:
      #   description: >-
      #     Read the complete contents of a file from the file system as text. Handles
      #     various text encodings and provides detailed error messages if the file
      #     cannot be read. Use this tool when you need to examine the contents of a
      #     single file. Use the 'head' parameter to read only the first N lines of a
      #     file, or the 'tail' parameter to read only the last N lines of a file.
      #     Operates on the file as text regardless of extension. Only works within
      #     allowed directories.
      #   parameters:
      #     $schema: http://json-schema.org/draft-07/schema#
      #     type: object
      #     properties:
      #       path: {type: string}
      #       tail:
      #         description: If provided, returns only the last N lines of the file
      #         type: number
      #       head:
      #         description: If provided, returns only the first N lines of the file
      #         type: number
      #     required: [path]

      # read_media_file:
      #   description: >-
      #     Read a file and return it as a base64-encoded content block with its MIME
      #     type. Image and audio files are returned as image/audio content; any other
      #     file type is returned as an embedded resource. Only works within allowed
      #     directories.
      #   parameters:
      #     $schema: http://json-schema.org/draft-07/schema#
      #     type: object
      #     properties: {path: {type: string}}
      #     required: [path]

      # read_multiple_files:
      #   description: >-
      #     Read the contents of multiple files simultaneously. This is more efficient
      #     than reading files one by one when you need to analyze or compare multiple
      #     files. Each file's content is returned with its path as a reference. Failed
      #     reads for individual files won't stop the entire operation. Only works
      #     within allowed directories.
      #   parameters:
      #     $schema: http://json-schema.org/draft-07/schema#
      #     type: object
      #     properties:
      #       paths:
      #         minItems: 1
      #         type: array
      #         items: {type: string}
      #         description: >-
      #           Array of file paths to read. Each path must be a string pointing to a
      #           valid file within allowed directories.
      #     required: [paths]

      # write_file:
      #   description: >-
      #     Create a new file or completely overwrite an existing file with new content.
      #     Use with caution as it will overwrite existing files without warning.
      #     Handles text content with proper encoding. Only works within allowed
      #     directories.
      #   parameters:
      #     $schema: http://json-schema.org/draft-07/schema#
      #     type: object
      #     properties: {path: {type: string}, content: {type: string}}
      #     required: [path, content]

      # edit_file:
      #   description: >-
      #     Make line-based edits to a text file. Each edit replaces exact line
      #     sequences with new content. Returns a git-style diff showing the changes
      #     made. Only works within allowed directories.
      #   parameters:
      #     $schema: http://json-schema.org/draft-07/schema#
      #     type: object
      #     properties:
      #       path: {type: string}
      #       edits:
      #         type: array
      #         items:
      #           type: object
      #           properties:
      #             oldText:
      #               type: string
      #               description: Text to search for - must match exactly
      #             newText: {type: string, description: Text to replace with}
      #           required: [oldText, newText]
      #       dryRun:
      #         default: false
      #         description: Preview changes using git-style diff format
      #         type: boolean
      #     required: [path, edits]

      # create_directory:
      #   description: >-
      #     Create a new directory or ensure a directory exists. Can create multiple
      #     nested directories in one operation. If the directory already exists, this
      #     operation will succeed silently. Perfect for setting up directory structures
      #     for projects or ensuring required paths exist. Only works within allowed
      #     directories.
      #   parameters:
      #     $schema: http://json-schema.org/draft-07/schema#
      #     type: object
      #     properties: {path: {type: string}}
      #     required: [path]

      # list_directory:
      #   description: >-
      #     Get a detailed listing of all files and directories in a specified path.
      #     Results clearly distinguish between files and directories with [FILE] and
      #     [DIR] prefixes. This tool is essential for understanding directory structure
      #     and finding specific files within a directory. Only works within allowed
      #     directories.
      #   parameters:
      #     $schema: http://json-schema.org/draft-07/schema#
      #     type: object
      #     properties: {path: {type: string}}
      #     required: [path]

      # list_directory_with_sizes:
      #   description: >-
      #     Get a detailed listing of all files and directories in a specified path,
      #     including sizes. Results clearly distinguish between files and directories
      #     with [FILE] and [DIR] prefixes. This tool is useful for understanding
      #     directory structure and finding specific files within a directory. Only
      #     works within allowed directories.
      #   parameters:
      #     $schema: http://json-schema.org/draft-07/schema#
      #     type: object
      #     properties:
      #       path: {type: string}
      #       sortBy:
      #         default: name
      #         description: Sort entries by name or size
      #         type: string
      #         enum: [name, size]
      #     required: [path]

      # directory_tree:
      #   description: >-
      #     Get a recursive tree view of files and directories as a JSON structure. Each
      #     entry includes 'name', 'type' (file/directory), and 'children' for
      #     directories. Files have no children array, while directories always have a
      #     children array (which may be empty). The output is formatted with 2-space
      #     indentation for readability. Only works within allowed directories.
      #   parameters:
      #     $schema: http://json-schema.org/draft-07/schema#
      #     type: object
      #     properties:
      #       path: {type: string}
      #       excludePatterns: {default: [], type: array, items: {type: string}}
      #     required: [path]

      # move_file:
      #   description: >-
      #     Move or rename files and directories. Can move files between directories and
      #     rename them in a single operation. If the destination exists, the operation
      #     will fail. Works across different directories and can be used for simple
      #     renaming within the same directory. Both source and destination must be
      #     within allowed directories.
      #   parameters:
      #     $schema: http://json-schema.org/draft-07/schema#
      #     type: object
      #     properties: {source: {type: string}, destination: {type: string}}
      #     required: [source, destination]

      # search_files:
      #   description: >-
      #     Recursively search for files and directories matching a pattern. The
      #     patterns should be glob-style patterns that match paths relative to the
      #     working directory. Use pattern like '*.ext' to match files in current
      #     directory, and '**/*.ext' to match files in all subdirectories. Returns full
      #     paths to all matching items. Great for finding files when you don't know
      #     their exact location. Only searches within allowed directories.
      #   parameters:
      #     $schema: http://json-schema.org/draft-07/schema#
      #     type: object
      #     properties:
      #       path: {type: string}
      #       pattern: {type: string}
      #       excludePatterns: {default: [], type: array, items: {type: string}}
      #     required: [path, pattern]

      # get_file_info:
      #   description: >-
      #     Retrieve detailed metadata about a file or directory. Returns comprehensive
      #     information including size, creation time, last modified time, permissions,
      #     and type. This tool is perfect for understanding file characteristics
      #     without reading the actual content. Only works within allowed directories.
      #   parameters:
      #     $schema: http://json-schema.org/draft-07/schema#
      #     type: object
      #     properties: {path: {type: string}}
      #     required: [path]

      # list_allowed_directories:
      #   description: >-
      #     Returns the list of directories that this server is allowed to access.
      #     Subdirectories within these allowed directories are also accessible. Use
      #     this to understand which directories and their nested paths are available
      #     before trying to access files.
      #   parameters:
      #     $schema: http://json-schema.org/draft-07/schema#
      #     type: object
      #     properties: {}

cases:
  # Drafts, with smollm3:3b as the writer. They are model-labelled: each call
  # was found in the server's data, and the writer worded its request. They hold
  # samples of that data, so read them before you share this file.
  - id: read_file-1
    tags: [draft, question]
    prompt: I need to read the file settings/mail.conf.
    solution: [{tool: read_file, args: {path: /project/settings/mail.conf}}]

  - id: read_file-2
    tags: [draft, question]
    prompt: Please read the file settings/server.conf.
    solution: [{tool: read_file, args: {path: /project/settings/server.conf}}]

  - id: read_file-3
    tags: [draft, question]
    prompt: I want to read the file tables/boats.csv.
    solution: [{tool: read_file, args: {path: /project/tables/boats.csv}}]

  - id: read_file-4
    tags: [draft, question]
    prompt: Please read the file tables/berths.csv.
    solution: [{tool: read_file, args: {path: /project/tables/berths.csv}}]

  - id: read_file-5
    tags: [draft, question]
    prompt: I want to read the file README.md.
    solution: [{tool: read_file, args: {path: /project/README.md}}]

  - id: read_file-6
    tags: [draft, question]
    prompt: What are the last 2 lines of app/booking.py?
    solution:
      - {tool: read_file, args: {path: /project/app/booking.py, tail: 2}}

  - id: read_file-7
    tags: [draft, question]
    prompt: Let's read the first 2 lines of the file tables/berths.csv.
    solution:
      - {tool: read_file, args: {path: /project/tables/berths.csv, head: 2}}

  - id: read_file-8
    tags: [draft, question]
    prompt: I want to read the file app/views/index.html.
    solution: [{tool: read_file, args: {path: /project/app/views/index.html}}]

  - id: read_file-9
    tags: [draft, question]
    prompt: I need to read the file guide/fees.md.
    solution: [{tool: read_file, args: {path: /project/guide/fees.md}}]

  - id: read_file-10
    tags: [draft, question]
    prompt: I want to read the file guide/arrival.md.
    solution: [{tool: read_file, args: {path: /project/guide/arrival.md}}]

  - id: read_file-11
    tags: [draft, question]
    prompt: I need to read the file version.txt.
    solution: [{tool: read_file, args: {path: /project/version.txt}}]
    expect: {answer: {contains: "2.7.1"}}

  - id: read_file-12
    tags: [draft, question]
    prompt: Could you read the first 2 lines of the file minutes/march.txt?
    solution:
      - {tool: read_file, args: {path: /project/minutes/march.txt, head: 2}}

  - id: read_file-13
    tags: [draft, question]
    prompt: I want to read the file app/booking.py.
    solution: [{tool: read_file, args: {path: /project/app/booking.py}}]

  - id: read_file-14
    tags: [draft, question]
    prompt: Let's read the file minutes/march.txt.
    solution: [{tool: read_file, args: {path: /project/minutes/march.txt}}]

  - id: read_file-15
    tags: [draft, question]
    prompt: Please read the file app/tides.py.
    solution: [{tool: read_file, args: {path: /project/app/tides.py}}]

  - id: read_file-16
    tags: [draft, question]
    prompt: I want to read the file logs/gate.log.
    solution: [{tool: read_file, args: {path: /project/logs/gate.log}}]

  - id: read_file-17
    tags: [draft, question]
    prompt: What are the last 2 lines of the file tables/boats.csv?
    solution:
      - {tool: read_file, args: {path: /project/tables/boats.csv, tail: 2}}

  - id: read_file-18
    tags: [draft, question]
    prompt: >-
      Can you read the first 4 lines of the file at path tables/berths.csv?
    solution:
      - {tool: read_file, args: {path: /project/tables/berths.csv, head: 4}}

  - id: read_file-19
    tags: [draft, question]
    prompt: I need to read the file minutes/april.txt.
    solution: [{tool: read_file, args: {path: /project/minutes/april.txt}}]

  - id: read_text_file-1
    tags: [draft, question]
    prompt: Please read the text file minutes/april.txt.
    solution: [{tool: read_text_file, args: {path: /project/minutes/april.txt}}]

  - id: read_text_file-2
    tags: [draft, question]
    prompt: Show me the contents of the settings/server.conf file.
    solution:
      - {tool: read_text_file, args: {path: /project/settings/server.conf}}

  - id: read_text_file-3
    tags: [draft, question]
    prompt: I'd like to read the text file guide/fees.md.
    solution: [{tool: read_text_file, args: {path: /project/guide/fees.md}}]

  - id: read_text_file-4
    tags: [draft, question]
    prompt: Show me the contents of the README.md file.
    solution: [{tool: read_text_file, args: {path: /project/README.md}}]

  - id: read_text_file-5
    tags: [draft, question]
    prompt: I'd like to read the text file app/views/index.html.
    solution:
      - {tool: read_text_file, args: {path: /project/app/views/index.html}}

  - id: read_text_file-6
    tags: [draft, question]
    prompt: I want to read the first 3 lines of tables/berths.csv.
    solution:
      - tool: read_text_file
        args: {path: /project/tables/berths.csv, head: 3}

  - id: read_text_file-7
    tags: [draft, question]
    prompt: I'd like to read the text file logs/gate.log.
    solution: [{tool: read_text_file, args: {path: /project/logs/gate.log}}]

  - id: read_text_file-8
    tags: [draft, question]
    prompt: Go ahead and read the text file at path app/booking.py.
    solution: [{tool: read_text_file, args: {path: /project/app/booking.py}}]

  - id: read_text_file-9
    tags: [draft, question]
    prompt: I'd like to read the text file tables/boats.csv.
    solution: [{tool: read_text_file, args: {path: /project/tables/boats.csv}}]

  - id: read_text_file-10
    tags: [draft, question]
    prompt: Go ahead and read the text file at path version.txt.
    solution: [{tool: read_text_file, args: {path: /project/version.txt}}]
    expect: {answer: {contains: "2.7.1"}}

  - id: read_text_file-11
    tags: [draft, question]
    prompt: Could you read the last 2 lines of the file at path app/booking.py?
    solution:
      - {tool: read_text_file, args: {path: /project/app/booking.py, tail: 2}}

  - id: read_text_file-12
    tags: [draft, question]
    prompt: I need to read the first 2 lines of the settings/server.conf file.
    solution:
      - tool: read_text_file
        args: {path: /project/settings/server.conf, head: 2}

  - id: read_text_file-13
    tags: [draft, question]
    prompt: I'd like to read the text file app/tides.py.
    solution: [{tool: read_text_file, args: {path: /project/app/tides.py}}]

  - id: read_text_file-14
    tags: [draft, question]
    prompt: Please read the text file at settings/mail.conf.
    solution:
      - {tool: read_text_file, args: {path: /project/settings/mail.conf}}

  - id: read_text_file-15
    tags: [draft, question]
    prompt: Show me the contents of the guide/arrival.md file.
    solution: [{tool: read_text_file, args: {path: /project/guide/arrival.md}}]

  - id: read_text_file-16
    tags: [draft, question]
    prompt: I'd like to read the text file minutes/march.txt.
    solution: [{tool: read_text_file, args: {path: /project/minutes/march.txt}}]

  - id: read_text_file-17
    tags: [draft, question]
    prompt: Can you read the last 2 lines of the file guide/fees.md?
    solution:
      - {tool: read_text_file, args: {path: /project/guide/fees.md, tail: 2}}

  - id: read_text_file-18
    tags: [draft, question]
    prompt: Let's read the first 4 lines of the file logs/gate.log.
    solution:
      - {tool: read_text_file, args: {path: /project/logs/gate.log, head: 4}}

  - id: read_text_file-19
    tags: [draft, question]
    prompt: Please read the text file tables/berths.csv.
    solution: [{tool: read_text_file, args: {path: /project/tables/berths.csv}}]

  - id: read_media_file-1
    tags: [draft, question]
    prompt: Show me the media file at path pictures/flag.png.
    paraphrases:
      - I'd like to read the media file at path pictures/flag.png.
      - Can you read the media file at the path pictures/flag.png?
    solution:
      - {tool: read_media_file, args: {path: /project/pictures/flag.png}}

  - id: read_multiple_files-1
    tags: [draft, question]
    prompt: >-
      I'd like to read the contents of /project/version.txt and
      /project/guide/arrival.md simultaneously.
    solution:
      - tool: read_multiple_files
        args: {paths: [/project/version.txt, /project/guide/arrival.md]}

  - id: read_multiple_files-2
    tags: [draft, question]
    prompt: >-
      Can you read the contents of the files /project/version.txt and
      /project/minutes/march.txt simultaneously?
    solution:
      - tool: read_multiple_files
        args: {paths: [/project/version.txt, /project/minutes/march.txt]}

  - id: read_multiple_files-3
    tags: [draft, question]
    prompt: >-
      What are the contents of /project/settings/server.conf and
      /project/tables/boats.csv?
    solution:
      - tool: read_multiple_files
        args:
          paths: [/project/settings/server.conf, /project/tables/boats.csv]

  - id: read_multiple_files-4
    tags: [draft, question]
    prompt: >-
      Can you read the contents of the files /project/tables/berths.csv and
      /project/minutes/march.txt simultaneously?
    solution:
      - tool: read_multiple_files
        args: {paths: [/project/tables/berths.csv, /project/minutes/march.txt]}

  - id: read_multiple_files-5
    tags: [draft, question]
    prompt: >-
      What are the contents of /project/version.txt and
      /project/settings/mail.conf?
    solution:
      - tool: read_multiple_files
        args: {paths: [/project/version.txt, /project/settings/mail.conf]}

  - id: read_multiple_files-6
    tags: [draft, question]
    prompt: >-
      Show me the contents of the files /project/logs/gate.log and
      /project/app/tides.py.
    solution:
      - tool: read_multiple_files
        args: {paths: [/project/logs/gate.log, /project/app/tides.py]}

  - id: read_multiple_files-7
    tags: [draft, question]
    prompt: >-
      Show me the contents of the files /project/guide/arrival.md and
      /project/minutes/april.txt.
    solution:
      - tool: read_multiple_files
        args: {paths: [/project/guide/arrival.md, /project/minutes/april.txt]}

  - id: read_multiple_files-8
    tags: [draft, question]
    prompt: >-
      I'd like to read the contents of /project/tables/boats.csv and
      /project/settings/mail.conf simultaneously.
    solution:
      - tool: read_multiple_files
        args: {paths: [/project/tables/boats.csv, /project/settings/mail.conf]}

  - id: read_multiple_files-9
    tags: [draft, question]
    prompt: >-
      What are the contents of /project/guide/arrival.md and /project/README.md?
    solution:
      - tool: read_multiple_files
        args: {paths: [/project/guide/arrival.md, /project/README.md]}

  - id: read_multiple_files-10
    tags: [draft, question]
    prompt: >-
      I'd like to read the contents of /project/app/tides.py and
      /project/tables/boats.csv simultaneously.
    solution:
      - tool: read_multiple_files
        args: {paths: [/project/app/tides.py, /project/tables/boats.csv]}

  - id: read_multiple_files-11
    tags: [draft, question]
    prompt: >-
      Can you read the contents of the files /project/settings/server.conf and
      /project/settings/mail.conf simultaneously?
    solution:
      - tool: read_multiple_files
        args:
          paths: [/project/settings/server.conf, /project/settings/mail.conf]

  - id: read_multiple_files-12
    tags: [draft, question]
    prompt: >-
      Show me the contents of /project/app/booking.py and
      /project/app/views/index.html.
    solution:
      - tool: read_multiple_files
        args: {paths: [/project/app/booking.py, /project/app/views/index.html]}

  - id: read_multiple_files-13
    tags: [draft, question]
    prompt: >-
      Can you read the contents of the files /project/minutes/march.txt and
      /project/app/tides.py simultaneously?
    solution:
      - tool: read_multiple_files
        args: {paths: [/project/minutes/march.txt, /project/app/tides.py]}

  - id: read_multiple_files-14
    tags: [draft, question]
    prompt: >-
      What are the contents of /project/tables/berths.csv and
      /project/app/tides.py?
    solution:
      - tool: read_multiple_files
        args: {paths: [/project/tables/berths.csv, /project/app/tides.py]}

  - id: read_multiple_files-15
    tags: [draft, question]
    prompt: >-
      Could you read the contents of /project/README.md and
      /project/minutes/april.txt?
    solution:
      - tool: read_multiple_files
        args: {paths: [/project/README.md, /project/minutes/april.txt]}

  - id: read_multiple_files-16
    tags: [draft, question]
    prompt: >-
      What are the contents of /project/tables/boats.csv and /project/README.md?
    solution:
      - tool: read_multiple_files
        args: {paths: [/project/tables/boats.csv, /project/README.md]}

  - id: read_multiple_files-17
    tags: [draft, question]
    prompt: >-
      Show me the contents of the files /project/minutes/april.txt and
      /project/settings/server.conf.
    solution:
      - tool: read_multiple_files
        args:
          paths: [/project/minutes/april.txt, /project/settings/server.conf]

  - id: read_multiple_files-18
    tags: [draft, question]
    prompt: >-
      Show me the contents of /project/settings/mail.conf and
      /project/guide/fees.md.
    solution:
      - tool: read_multiple_files
        args: {paths: [/project/settings/mail.conf, /project/guide/fees.md]}

  - id: read_multiple_files-19
    tags: [draft, question]
    prompt: >-
      Show me the contents of the files /project/guide/arrival.md and
      /project/app/booking.py.
    solution:
      - tool: read_multiple_files
        args: {paths: [/project/guide/arrival.md, /project/app/booking.py]}

  - id: write_file-1
    tags: [draft, write]
    prompt: >-
      Write "The report is a summary of our quarterly sales and market trends"
      in the file pictures/report.docx.
    solution:
      - tool: write_file
        args:
          path: /project/pictures/report.docx
          content: >-
            The report is a summary of our quarterly sales and market trends

  - id: write_file-2
    tags: [draft, write]
    prompt: >-
      Let's write the file app/album_2023_rock.mp3 with the content "This is the
      best rock album of 2023".
    solution:
      - tool: write_file
        args:
          path: /project/app/album_2023_rock.mp3
          content: This is the best rock album of 2023

  - id: write_file-3
    tags: [draft, write]
    prompt: >-
      I want to write "The weather report for today is sunny and warm" into the
      file weather_report.txt.
    solution:
      - tool: write_file
        args:
          path: /project/weather_report.txt
          content: The weather report for today is sunny and warm

  - id: write_file-4
    tags: [draft, write]
    prompt: >-
      I want to write "This file contains the shipping manifest for all
      products" into the file app/shipping_manifest.txt.
    solution:
      - tool: write_file
        args:
          path: /project/app/shipping_manifest.txt
          content: This file contains the shipping manifest for all products

  - id: write_file-5
    tags: [draft, write]
    prompt: >-
      Go ahead and write the file "pictures/search_results.txt" with the content
      "This is a test file for the assistant".
    solution:
      - tool: write_file
        args:
          path: /project/pictures/search_results.txt
          content: This is a test file for the assistant

  - id: write_file-6
    tags: [draft, write]
    prompt: >-
      Go ahead and write the file guide/pricingguide.txt with the content "The
      pricing guide is for all products and services".
    solution:
      - tool: write_file
        args:
          path: /project/guide/pricingguide.txt
          content: The pricing guide is for all products and services

  - id: write_file-7
    tags: [draft, write]
    prompt: >-
      Write "The speed limit in this area is 50 km/h" in the file
      pictures/speed.txt.
    solution:
      - tool: write_file
        args:
          path: /project/pictures/speed.txt
          content: The speed limit in this area is 50 km/h

  - id: write_file-8
    tags: [draft, write]
    prompt: >-
      Could you write "This is a translation dictionary for English to Spanish"
      in the file tables/translation.txt?
    solution:
      - tool: write_file
        args:
          path: /project/tables/translation.txt
          content: This is a translation dictionary for English to Spanish

  - id: write_file-9
    tags: [draft, write]
    prompt: >-
      Write "The sun sets over the beach, casting golden light" in the file
      settings/beachday.jpg.
    solution:
      - tool: write_file
        args:
          path: /project/settings/beachday.jpg
          content: The sun sets over the beach, casting golden light

  - id: write_file-10
    tags: [draft, write]
    prompt: >-
      Let's write the file pictures/manual.pdf with the content "The manual
      explains the installation process".
    solution:
      - tool: write_file
        args:
          path: /project/pictures/manual.pdf
          content: The manual explains the installation process

  - id: write_file-11
    tags: [draft, write]
    prompt: >-
      Please write the content "The lion roared loudly in the savannah" to the
      file logs/lion.txt.
    solution:
      - tool: write_file
        args:
          path: /project/logs/lion.txt
          content: The lion roared loudly in the savannah

  - id: write_file-12
    tags: [draft, write]
    prompt: >-
      Let's write the file tables/workplan.docx with the content "The table
      contains the schedule for the upcoming project".
    solution:
      - tool: write_file
        args:
          path: /project/tables/workplan.docx
          content: The table contains the schedule for the upcoming project

  - id: write_file-13
    tags: [draft, write]
    prompt: >-
      I want to write "The latest album from the band, featuring their hit
      songs" into the file app/album_2023.mp3.
    solution:
      - tool: write_file
        args:
          path: /project/app/album_2023.mp3
          content: The latest album from the band, featuring their hit songs

  - id: write_file-14
    tags: [draft, write]
    prompt: >-
      Can you write a file at the path guide/budget.docx with the content "A
      budget guide for 2023"?
    solution:
      - tool: write_file
        args:
          path: /project/guide/budget.docx
          content: A budget guide for 2023

  - id: write_file-15
    tags: [draft, write]
    prompt: >-
      I want to write "This is a sample weather report for today" into the file
      app/views/weather_report.txt.
    solution:
      - tool: write_file
        args:
          path: /project/app/views/weather_report.txt
          content: This is a sample weather report for today

  - id: write_file-16
    tags: [draft, write]
    prompt: >-
      Go ahead and write the file guide/shipping_report.txt with the content
      "The shipping report is ready for review".
    solution:
      - tool: write_file
        args:
          path: /project/guide/shipping_report.txt
          content: The shipping report is ready for review

  - id: write_file-17
    tags: [draft, write]
    prompt: >-
      I want to write "The search results are promising" to
      app/search_results.txt.
    solution:
      - tool: write_file
        args:
          path: /project/app/search_results.txt
          content: The search results are promising

  - id: write_file-18
    tags: [draft, write]
    prompt: >-
      Go ahead and write the file tables/report-2023-07.csv with the content
      "The table contains sales data for July 2023".
    solution:
      - tool: write_file
        args:
          path: /project/tables/report-2023-07.csv
          content: The table contains sales data for July 2023

  - id: write_file-19
    tags: [draft, write]
    prompt: Could you write "speed is important" in the file speed.txt?
    solution:
      - tool: write_file
        args: {path: /project/speed.txt, content: speed is important}

  - id: edit_file-1
    tags: [draft, write]
    prompt: >-
      Edit README.md, replacing "Ask the dock office for access." with "Ask the
      dock office for access".
    solution:
      - tool: edit_file
        args:
          path: /project/README.md
          edits:
            - oldText: Ask the dock office for access.
              newText: Ask the dock office for access

  - id: edit_file-2
    tags: [draft, write]
    prompt: >-
      Let's change the line <h1>Tidewater</h1> in app/views/index.html to
      "<h1>Tidewater</h6>".
    solution:
      - tool: edit_file
        args:
          path: /project/app/views/index.html
          edits:
            - {oldText: "<h1>Tidewater</h1>", newText: "<h1>Tidewater</h6>"}

  - id: edit_file-3
    tags: [draft, write]
    prompt: >-
      I want to change the text in minutes/april.txt from "The regatta is on 14
      June." to "The regatta is on 17 June."
    solution:
      - tool: edit_file
        args:
          path: /project/minutes/april.txt
          edits:
            - oldText: The regatta is on 14 June.
              newText: The regatta is on 17 June.

  - id: edit_file-4
    tags: [draft, write]
    prompt: >-
      Edit the file guide/arrival.md, replacing "Keep under 4 knots." with "Keep
      under 7 knots."
    solution:
      - tool: edit_file
        args:
          path: /project/guide/arrival.md
          edits: [{oldText: Keep under 4 knots., newText: Keep under 7 knots.}]

  - id: edit_file-5
    tags: [draft, write]
    prompt: >-
      I want to change the text in settings/server.conf from "port = 6120" to
      "port = 6126"
    solution:
      - tool: edit_file
        args:
          path: /project/settings/server.conf
          edits: [{oldText: "port = 6120", newText: "port = 6126"}]

  - id: edit_file-6
    tags: [draft, write]
    prompt: >-
      Help me edit the line "DEPOSIT = 150" in app/booking.py to "DEPOSIT =
      156".
    solution:
      - tool: edit_file
        args:
          path: /project/app/booking.py
          edits: [{oldText: "DEPOSIT = 150", newText: "DEPOSIT = 156"}]

  - id: edit_file-7
    tags: [draft, write]
    prompt: >-
      Help me edit the line "The regatta is on 14 June." in minutes/april.txt to
      "The regatta is on 10 June.".
    solution:
      - tool: edit_file
        args:
          path: /project/minutes/april.txt
          edits:
            - oldText: The regatta is on 14 June.
              newText: The regatta is on 10 June.

  - id: edit_file-8
    tags: [draft, write]
    prompt: >-
      Edit app/views/index.html, replacing <h1>Tidewater</h1> with
      "<h1>Tidewater</h8>".
    solution:
      - tool: edit_file
        args:
          path: /project/app/views/index.html
          edits:
            - {oldText: "<h1>Tidewater</h1>", newText: "<h1>Tidewater</h8>"}

  - id: edit_file-9
    tags: [draft, write]
    prompt: >-
      I need to change the line "STATION = 14" to "STATION = 16" in the file at
      path app/tides.py.
    solution:
      - tool: edit_file
        args:
          path: /project/app/tides.py
          edits: [{oldText: "STATION = 14", newText: "STATION = 16"}]

  - id: edit_file-10
    tags: [draft, write]
    prompt: >-
      Edit settings/server.conf, replacing "port = 6120" with "port = 6129".
    solution:
      - tool: edit_file
        args:
          path: /project/settings/server.conf
          edits: [{oldText: "port = 6120", newText: "port = 6129"}]

  - id: edit_file-11
    tags: [draft, write]
    prompt: >-
      Let's change the line "sender = office@example.com" in settings/mail.conf
      to "sender = 2".
    solution:
      - tool: edit_file
        args:
          path: /project/settings/mail.conf
          edits:
            - {oldText: "sender = office@example.com", newText: "sender = 2"}

  - id: edit_file-12
    tags: [draft, write]
    prompt: >-
      I'd like to change the "timeout = 45" line in settings/server.conf to
      "timeout = 40".
    solution:
      - tool: edit_file
        args:
          path: /project/settings/server.conf
          edits: [{oldText: "timeout = 45", newText: "timeout = 40"}]

  - id: edit_file-13
    tags: [draft, write]
    prompt: >-
      Let's change the line "workers = 4" in settings/server.conf to "workers =
      1".
    solution:
      - tool: edit_file
        args:
          path: /project/settings/server.conf
          edits: [{oldText: "workers = 4", newText: "workers = 1"}]

  - id: edit_file-14
    tags: [draft, write]
    prompt: I want to change the text in tables/berths.csv from A2,12 to "A2,16"
    solution:
      - tool: edit_file
        args:
          path: /project/tables/berths.csv
          edits: [{oldText: "A2,12", newText: "A2,16"}]

  - id: edit_file-15
    tags: [draft, write]
    prompt: >-
      Let's edit the line "Dredging starts in week 19." in minutes/march.txt to
      "Dredging starts in week 10."
    solution:
      - tool: edit_file
        args:
          path: /project/minutes/march.txt
          edits:
            - oldText: Dredging starts in week 19.
              newText: Dredging starts in week 10.

  - id: edit_file-16
    tags: [draft, write]
    prompt: >-
      I want to change the text in app/views/index.html from "<p>Open from
      April</p>" to "<p>Open from 2</p>"
    solution:
      - tool: edit_file
        args:
          path: /project/app/views/index.html
          edits:
            - {oldText: "<p>Open from April</p>", newText: "<p>Open from 2</p>"}

  - id: edit_file-17
    tags: [draft, write]
    prompt: Help me edit the line 2.7.1 in version.txt to "2.7.5".
    solution:
      - tool: edit_file
        args:
          path: /project/version.txt
          edits: [{oldText: "2.7.1", newText: "2.7.5"}]

  - id: edit_file-18
    tags: [draft, write]
    prompt: >-
      Go ahead and edit the file at app/booking.py, changing the line "def
      book(berth): return berth" to "return 2".
    solution:
      - tool: edit_file
        args:
          path: /project/app/booking.py
          edits: [{oldText: "def book(berth): return berth", newText: return 2}]

  - id: edit_file-19
    tags: [draft, write]
    prompt: >-
      Help me edit the line "Books berths in a small harbour." in README.md to
      "Books berths in a small harbour".
    solution:
      - tool: edit_file
        args:
          path: /project/README.md
          edits:
            - oldText: Books berths in a small harbour.
              newText: Books berths in a small harbour

  - id: create_directory-1
    tags: [draft, write]
    prompt: Let's create a directory called settings/gaming.
    solution: [{tool: create_directory, args: {path: /project/settings/gaming}}]

  - id: create_directory-2
    tags: [draft, write]
    prompt: I want to create a directory at the path settings/weather_data.
    solution:
      - {tool: create_directory, args: {path: /project/settings/weather_data}}

  - id: create_directory-3
    tags: [draft, write]
    prompt: Create the directory guide/BooksFolder.
    solution:
      - {tool: create_directory, args: {path: /project/guide/BooksFolder}}

  - id: create_directory-4
    tags: [draft, write]
    prompt: I want to create a directory at the path app/views/shipping_folder.
    solution:
      - tool: create_directory
        args: {path: /project/app/views/shipping_folder}

  - id: create_directory-5
    tags: [draft, write]
    prompt: Create the directory app/logins.
    solution: [{tool: create_directory, args: {path: /project/app/logins}}]

  - id: create_directory-6
    tags: [draft, write]
    prompt: Create a directory at the path guide/search_results.
    solution:
      - {tool: create_directory, args: {path: /project/guide/search_results}}

  - id: create_directory-7
    tags: [draft, write]
    prompt: Create a directory at the path app/payments_folder.
    solution:
      - {tool: create_directory, args: {path: /project/app/payments_folder}}

  - id: create_directory-8
    tags: [draft, write]
    prompt: Let's create a directory called app/views/strategy.
    solution:
      - {tool: create_directory, args: {path: /project/app/views/strategy}}

  - id: create_directory-9
    tags: [draft, write]
    prompt: Create a directory named emails.
    solution: [{tool: create_directory, args: {path: /project/emails}}]

  - id: create_directory-10
    tags: [draft, write]
    prompt: Let's create a directory called tables/reports.
    solution: [{tool: create_directory, args: {path: /project/tables/reports}}]

  - id: create_directory-11
    tags: [draft, write]
    prompt: I want to create a directory at the path guide/security_folder.
    solution:
      - {tool: create_directory, args: {path: /project/guide/security_folder}}

  - id: create_directory-12
    tags: [draft, write]
    prompt: Create a directory named minutes/speeds.
    solution: [{tool: create_directory, args: {path: /project/minutes/speeds}}]

  - id: create_directory-13
    tags: [draft, write]
    prompt: I want to create a directory at the path backup_folder.
    solution: [{tool: create_directory, args: {path: /project/backup_folder}}]

  - id: create_directory-14
    tags: [draft, write]
    prompt: Create the directory translation_folder.
    solution:
      - {tool: create_directory, args: {path: /project/translation_folder}}

  - id: create_directory-15
    tags: [draft, write]
    prompt: Create a directory at maps_folders.
    solution: [{tool: create_directory, args: {path: /project/maps_folders}}]

  - id: create_directory-16
    tags: [draft, write]
    prompt: Create the directory tables/create-calendar_events.
    solution:
      - tool: create_directory
        args: {path: /project/tables/create-calendar_events}

  - id: create_directory-17
    tags: [draft, write]
    prompt: Create a directory at the path app/views/photos_album.
    solution:
      - {tool: create_directory, args: {path: /project/app/views/photos_album}}

  - id: create_directory-18
    tags: [draft, write]
    prompt: Create a directory named settings/docs.
    solution: [{tool: create_directory, args: {path: /project/settings/docs}}]

  - id: create_directory-19
    tags: [draft, write]
    prompt: Create a directory at settings/customers.
    solution:
      - {tool: create_directory, args: {path: /project/settings/customers}}

  - id: list_directory-1
    tags: [draft, question]
    prompt: I want to list the contents of the pictures directory.
    solution: [{tool: list_directory, args: {path: pictures}}]
    expect: {answer: {contains: flag.png}}

  - id: list_directory-2
    tags: [draft, question]
    prompt: I need you to list the contents of the directory at path minutes.
    solution: [{tool: list_directory, args: {path: /project/minutes}}]

  - id: list_directory-3
    tags: [draft, question]
    prompt: Go ahead and list the directory at path app.
    solution: [{tool: list_directory, args: {path: /project/app}}]

  - id: list_directory-4
    tags: [draft, question]
    prompt: Help me list the files in the logs directory.
    solution: [{tool: list_directory, args: {path: /project/logs}}]
    expect: {answer: {contains: gate.log}}

  - id: list_directory-5
    tags: [draft, question]
    prompt: Help me list the files in the app/views directory.
    solution: [{tool: list_directory, args: {path: /project/app/views}}]
    expect: {answer: {contains: index.html}}

  - id: list_directory-6
    tags: [draft, question]
    prompt: Could you list the contents of the settings directory?
    solution: [{tool: list_directory, args: {path: /project/settings}}]

  - id: list_directory-7
    tags: [draft, question]
    prompt: I need to list the contents of the folder at the top of the project.
    solution: [{tool: list_directory, args: {path: /project}}]

  - id: list_directory-8
    tags: [draft, question]
    prompt: Help me list the files in the guide directory.
    solution: [{tool: list_directory, args: {path: /project/guide}}]

  - id: list_directory-9
    tags: [draft, question]
    prompt: Please list the contents of the directory path tables.
    solution: [{tool: list_directory, args: {path: /project/tables}}]

  - id: list_directory_with_sizes-1
    tags: [draft, question]
    prompt: Show me the directory contents with their sizes at path pictures.
    solution:
      - {tool: list_directory_with_sizes, args: {path: /project/pictures}}

  - id: list_directory_with_sizes-2
    tags: [draft, question]
    prompt: Go ahead and list the directory app/views with their sizes.
    solution:
      - {tool: list_directory_with_sizes, args: {path: /project/app/views}}

  - id: list_directory_with_sizes-3
    tags: [draft, question]
    prompt: >-
      Help me list the files in the minutes directory and show their sizes.
    solution:
      - {tool: list_directory_with_sizes, args: {path: /project/minutes}}

  - id: list_directory_with_sizes-4
    tags: [draft, question]
    prompt: >-
      Could you list the files in the minutes directory and sort them by size?
    solution:
      - tool: list_directory_with_sizes
        args: {path: /project/minutes, sortBy: size}

  - id: list_directory_with_sizes-5
    tags: [draft, question]
    prompt: Go ahead and list the directory tables with their sizes.
    solution: [{tool: list_directory_with_sizes, args: {path: /project/tables}}]

  - id: list_directory_with_sizes-6
    tags: [draft, question]
    prompt: >-
      I need a list of all files in the top of the project, including their
      sizes.
    solution: [{tool: list_directory_with_sizes, args: {path: /project}}]

  - id: list_directory_with_sizes-7
    tags: [draft, question]
    prompt: Show me the directory contents of app, sorted by size.
    solution:
      - tool: list_directory_with_sizes
        args: {path: /project/app, sortBy: size}

  - id: list_directory_with_sizes-8
    tags: [draft, question]
    prompt: Please list the files in the guide directory with their sizes.
    solution: [{tool: list_directory_with_sizes, args: {path: /project/guide}}]

  - id: list_directory_with_sizes-9
    tags: [draft, question]
    prompt: I'd like to list the files in the app directory with their sizes.
    solution: [{tool: list_directory_with_sizes, args: {path: /project/app}}]

  - id: list_directory_with_sizes-10
    tags: [draft, question]
    prompt: >-
      Could you list the contents of the settings directory, sorted by size?
    solution:
      - tool: list_directory_with_sizes
        args: {path: /project/settings, sortBy: size}

  - id: list_directory_with_sizes-11
    tags: [draft, question]
    prompt: >-
      Can you list the contents of the logs directory along with their sizes?
    solution: [{tool: list_directory_with_sizes, args: {path: /project/logs}}]

  - id: list_directory_with_sizes-12
    tags: [draft, question]
    prompt: Let's list the directory settings with their sizes.
    solution:
      - {tool: list_directory_with_sizes, args: {path: /project/settings}}

  - id: list_directory_with_sizes-13
    tags: [draft, question]
    prompt: Show me the directory tables, sorted by size.
    solution:
      - tool: list_directory_with_sizes
        args: {path: /project/tables, sortBy: size}

  - id: list_directory_with_sizes-14
    tags: [draft, question]
    prompt: >-
      I want to list the directory with sizes, sorted by size, starting from the
      top of the project.
    solution:
      - {tool: list_directory_with_sizes, args: {path: /project, sortBy: size}}

  - id: directory_tree-1
    tags: [draft, question]
    prompt: >-
      Let's get a recursive JSON tree view of the files and directories at the
      minutes path.
    solution: [{tool: directory_tree, args: {path: /project/minutes}}]

  - id: move_file-1
    tags: [draft, write]
    prompt: Help me move the file guide to I-need-to-move-guide-to-login.
    solution:
      - tool: move_file
        args:
          source: /project/guide
          destination: /project/I-need-to-move-guide-to-login

  - id: move_file-2
    tags: [draft, write]
    prompt: Move version.txt to app/views/version.txt.
    solution:
      - tool: move_file
        args:
          source: /project/version.txt
          destination: /project/app/views/version.txt

  - id: move_file-3
    tags: [draft, write]
    prompt: >-
      Could you move the file settings to move-settings.pricing.txt-to-pricing?
    solution:
      - tool: move_file
        args:
          source: /project/settings
          destination: /project/move-settings.pricing.txt-to-pricing

  - id: move_file-4
    tags: [draft, write]
    prompt: I need to move the logs to move-logs-to-reports.
    solution:
      - tool: move_file
        args:
          source: /project/logs
          destination: /project/move-logs-to-reports

  - id: move_file-5
    tags: [draft, write]
    prompt: I need to move the settings to move-settings.txt-to-speed.
    solution:
      - tool: move_file
        args:
          source: /project/settings
          destination: /project/move-settings.txt-to-speed

  - id: move_file-6
    tags: [draft, write]
    prompt: >-
      Please move the file tables/boats.csv to tables/translated_tables.csv.
    solution:
      - tool: move_file
        args:
          source: /project/tables/boats.csv
          destination: /project/tables/translated_tables.csv

  - id: move_file-7
    tags: [draft, write]
    prompt: Could you move the file logs to Move-the-logs-file-to-map_logs?
    solution:
      - tool: move_file
        args:
          source: /project/logs
          destination: /project/Move-the-logs-file-to-map_logs

  - id: move_file-8
    tags: [draft, write]
    prompt: I need to move the settings to app/settings.
    solution:
      - tool: move_file
        args: {source: /project/settings, destination: /project/app/settings}

  - id: move_file-9
    tags: [draft, write]
    prompt: Can you move the file minutes/april.txt to minutes/test_results.txt?
    solution:
      - tool: move_file
        args:
          source: /project/minutes/april.txt
          destination: /project/minutes/test_results.txt

  - id: move_file-10
    tags: [draft, write]
    prompt: Could you move the file app/views to app/documentations?
    solution:
      - tool: move_file
        args:
          source: /project/app/views
          destination: /project/app/documentations

  - id: move_file-11
    tags: [draft, write]
    prompt: Can you move the file tables/berths.csv to tables/inventory.csv?
    solution:
      - tool: move_file
        args:
          source: /project/tables/berths.csv
          destination: /project/tables/inventory.csv

  - id: move_file-12
    tags: [draft, write]
    prompt: Could you move the file settings to tables/settings?
    solution:
      - tool: move_file
        args: {source: /project/settings, destination: /project/tables/settings}

  - id: move_file-13
    tags: [draft, write]
    prompt: Can you move the file minutes/march.txt to minutes/artwork.txt?
    solution:
      - tool: move_file
        args:
          source: /project/minutes/march.txt
          destination: /project/minutes/artwork.txt

  - id: move_file-14
    tags: [draft, write]
    prompt: Help me move app/tides.py to guide/tides.py.
    solution:
      - tool: move_file
        args:
          source: /project/app/tides.py
          destination: /project/guide/tides.py

  - id: move_file-15
    tags: [draft, write]
    prompt: Move guide/fees.md to guide/work_instructions.md.
    solution:
      - tool: move_file
        args:
          source: /project/guide/fees.md
          destination: /project/guide/work_instructions.md

  - id: move_file-16
    tags: [draft, write]
    prompt: I need to move the pictures to minutes/pictures.
    solution:
      - tool: move_file
        args:
          source: /project/pictures
          destination: /project/minutes/pictures

  - id: move_file-17
    tags: [draft, write]
    prompt: I need to move the file app/booking.py to settings/booking.py.
    solution:
      - tool: move_file
        args:
          source: /project/app/booking.py
          destination: /project/settings/booking.py

  - id: move_file-18
    tags: [draft, write]
    prompt: I need to move the file README.md to garden_readme.md.
    solution:
      - tool: move_file
        args:
          source: /project/README.md
          destination: /project/garden_readme.md

  - id: search_files-1
    tags: [draft, question]
    prompt: >-
      Could you search for files with the pattern "*.md" in the folder at the
      top of the project?
    solution: [{tool: search_files, args: {path: /project, pattern: "*.md"}}]
    expect: {answer: {contains: README.md}}

  - id: search_files-2
    tags: [draft, question]
    prompt: >-
      Please search for files with the pattern "**/*.md" in the top folder of
      the project.
    solution: [{tool: search_files, args: {path: /project, pattern: "**/*.md"}}]

  - id: search_files-3
    tags: [draft, question]
    prompt: >-
      I'd like to search for files with the pattern "**/*.conf" in the path
      settings.
    solution:
      - tool: search_files
        args: {path: /project/settings, pattern: "**/*.conf"}

  - id: search_files-4
    tags: [draft, question]
    prompt: Are there any files with the pattern "*.md" in the path guide?
    solution:
      - {tool: search_files, args: {path: /project/guide, pattern: "*.md"}}

  - id: search_files-5
    tags: [draft, question]
    prompt: >-
      Can you search for files with the pattern "*.txt" in the folder at the top
      of the project?
    solution: [{tool: search_files, args: {path: /project, pattern: "*.txt"}}]
    expect: {answer: {contains: version.txt}}

  - id: search_files-6
    tags: [draft, question]
    prompt: >-
      Let's search for files with the pattern "**/*.html" in the app directory.
    solution:
      - {tool: search_files, args: {path: /project/app, pattern: "**/*.html"}}
    expect: {answer: {contains: index.html}}

  - id: search_files-7
    tags: [draft, question]
    prompt: Are there any files with the pattern "**/*.csv" in the path tables?
    solution:
      - {tool: search_files, args: {path: /project/tables, pattern: "**/*.csv"}}

  - id: search_files-8
    tags: [draft, question]
    prompt: >-
      Let's search for files with the pattern "*.log" in the logs directory.
    solution:
      - {tool: search_files, args: {path: /project/logs, pattern: "*.log"}}
    expect: {answer: {contains: gate.log}}

  - id: get_file_info-1
    tags: [draft, question]
    prompt: >-
      Could you provide me with the detailed metadata about the file at path
      README.md?
    solution: [{tool: get_file_info, args: {path: /project/README.md}}]

  - id: get_file_info-2
    tags: [draft, question]
    prompt: I need the detailed metadata about the file at the path version.txt.
    solution: [{tool: get_file_info, args: {path: /project/version.txt}}]

  - id: get_file_info-3
    tags: [draft, question]
    prompt: Show me the detailed metadata about the file at the path minutes.
    solution: [{tool: get_file_info, args: {path: /project/minutes}}]

  - id: get_file_info-4
    tags: [draft, question]
    prompt: Please provide detailed metadata about the file app/tides.py.
    solution: [{tool: get_file_info, args: {path: /project/app/tides.py}}]

  - id: get_file_info-5
    tags: [draft, question]
    prompt: Please provide detailed metadata about the file logs/gate.log.
    solution: [{tool: get_file_info, args: {path: /project/logs/gate.log}}]

  - id: get_file_info-6
    tags: [draft, question]
    prompt: What is the detailed metadata about the file guide/fees.md?
    solution: [{tool: get_file_info, args: {path: /project/guide/fees.md}}]

  - id: get_file_info-7
    tags: [draft, question]
    prompt: What is the detailed metadata about the file settings/server.conf?
    solution:
      - {tool: get_file_info, args: {path: /project/settings/server.conf}}

  - id: get_file_info-8
    tags: [draft, question]
    prompt: >-
      Could you provide me with the detailed metadata about the file at path
      minutes/april.txt?
    solution: [{tool: get_file_info, args: {path: /project/minutes/april.txt}}]

  - id: get_file_info-9
    tags: [draft, question]
    prompt: >-
      Show me the detailed metadata about the file at the path
      tables/berths.csv.
    solution: [{tool: get_file_info, args: {path: /project/tables/berths.csv}}]

  - id: get_file_info-10
    tags: [draft, question]
    prompt: >-
      I need the detailed metadata about the file at the path guide/arrival.md.
    solution: [{tool: get_file_info, args: {path: /project/guide/arrival.md}}]

  - id: get_file_info-11
    tags: [draft, question]
    prompt: >-
      I need the detailed metadata about the file at the path tables/boats.csv.
    solution: [{tool: get_file_info, args: {path: /project/tables/boats.csv}}]

  - id: get_file_info-12
    tags: [draft, question]
    prompt: >-
      What is the detailed metadata about the file or directory at the path
      settings/mail.conf?
    solution: [{tool: get_file_info, args: {path: /project/settings/mail.conf}}]

  - id: get_file_info-13
    tags: [draft, question]
    prompt: >-
      I need the detailed metadata about the file at the path minutes/march.txt.
    solution: [{tool: get_file_info, args: {path: /project/minutes/march.txt}}]

  - id: get_file_info-14
    tags: [draft, question]
    prompt: Please provide detailed metadata about the file pictures/flag.png.
    solution: [{tool: get_file_info, args: {path: /project/pictures/flag.png}}]

  - id: list_allowed_directories-1
    tags: [draft, question]
    prompt: I need to list all allowed directories.
    paraphrases:
      - Show me the allowed directories.
      - Please list all allowed directories.
    solution: [{tool: list_allowed_directories}]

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
    prompt: Please provide a word that rhymes with winter.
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
ignore: ["\\w{3},? (\\w{3} +\\d+|\\d+ \\w{3}) \\d{4} \\d\\d:\\d\\d:\\d\\d"]
