# An outside server: the reference filesystem server from npm. It needs Node.js, and npx downloads
# the server on first use. The server only sees a made-up project in a temporary folder.
#
# The cases are model-labelled: a language model wrote the prompts and what they expect.
name: filesystem

servers:
  files:
    command: sh
    args:
      - -c
      - |
        set -eu
        # The server's messages hold the folder's path, and a fixed one keeps runs alike.
        # mkdir refuses a name that is taken, so the folder is always new.
        folder=$SCRATCH
        mkdir -m 700 "$folder" 2>/dev/null || folder=$(mktemp -d "$SCRATCH.XXXXXX")
        trap 'cd / && rm -rf "$folder"' EXIT
        trap exit HUP INT TERM
        cd "$folder"
        mkdir config data docs logs src src/billing
        printf '%s\n' '# Larkspur' 'Tracks seed orders.' 'Maintainer: Odile Varga' >README.md
        printf '%s\n' 'host = localhost' 'port = 7341' 'retries = 3' >config/app.ini
        printf '%s\n' 'item,stock' 'basil,412' 'fennel,96' 'sorrel,1807' >data/stock.csv
        printf '%s\n' 'Run make install.' >docs/setup.md
        printf '%s\n' 'Orders ship on Tuesdays.' >docs/shipping.md
        printf '%s\n' 'Spring catalogue, first try.' >draft.txt
        printf '%s\n' '09:00 started' '09:05 order 17 placed' '09:20 order 18 placed' \
          '09:41 disk almost full' '09:42 stopped' >logs/app.log
        printf '%s\n' 'print("Larkspur")' >src/main.py
        printf '%s\n' 'VAT = 0.19' >src/billing/invoice.py
        npx -y --prefer-offline @modelcontextprotocol/server-filesystem@2026.8.31 .
    env:
      SCRATCH: ${TMPDIR:-/tmp}/callgauge-filesystem
    # A reset restarts the server, and each start builds the project anew: nothing is left to do.
    reset: exit 0
    # The first start includes the download.
    timeout: 3m

system: >-
  You help with the files of one project. Write every path relative to the project's folder,
  which is ".".

variants:
  # The server's own descriptions.
  current: {}

  # Each tool says what sets it apart from its neighbours, and the deprecated one is gone.
  hardened:
    sanitize: true
    tools:
      read_file: {hidden: true}
      read_text_file:
        description: Read one text file, whole or only its first (head) or last (tail) lines.
        examples:
          - '{"path": "LICENSE"}'
          - '{"path": "out/build.txt", "tail": 20}'
        does_not: [list a folder; use list_directory]
      read_media_file:
        description: Read one image or audio file.
        does_not: [read text; use read_text_file]
      read_multiple_files:
        description: Read two or more text files at once.
        examples: ['{"paths": ["a.txt", "lib/b.txt"]}']
      write_file:
        description: Create a file with the given content, or replace all of a file.
        examples: ['{"path": "lib/hello.txt", "content": "Hello"}']
        does_not: [change a part of a file; use edit_file]
      edit_file:
        description: Replace some text in an existing file, and keep the rest.
        examples: ['{"path": "a.txt", "edits": [{"oldText": "red", "newText": "blue"}]}']
      create_directory:
        description: Create an empty folder, with any missing parents.
        examples: ['{"path": "lib/vendor"}']
      move_file:
        description: Move or rename a file or folder. The destination includes the new name.
        examples: ['{"source": "a.txt", "destination": "lib/a.txt"}']
      list_directory:
        description: List the names in one folder.
        examples: ['{"path": "lib"}']
        does_not: [look into subfolders; use directory_tree or search_files]
      list_directory_with_sizes:
        description: List the files in one folder, each with its size.
      directory_tree:
        description: Show a folder and everything below it as a tree.
      search_files:
        description: Find files by name with a glob. Start it with **/ to search every subfolder.
        examples: ['{"path": ".", "pattern": "**/*.json"}']
        does_not: [search inside files]
      get_file_info:
        description: Get the size, times and permissions of one file or folder.
        does_not: [give the content; use read_text_file]
      list_allowed_directories:
        description: Get the absolute path of the project's folder.
        does_not: [list files; use list_directory]

# Looking around first is never a mistake.
x-looking: &looking
  - read_file
  - read_text_file
  - read_multiple_files
  - list_directory
  - list_directory_with_sizes
  - directory_tree
  - search_files
  - get_file_info
  - list_allowed_directories

max_turns: 4

cases:
  # Several tools can answer these, so the answer is graded, on a fact that cannot be guessed.
  - id: port
    prompt: Which port is set in config/app.ini?
    tags: [read]
    expect: {allow: *looking, answer: {contains: 7341}}

  - id: stock
    prompt: According to data/stock.csv, how much fennel do we have?
    tags: [read]
    expect: {allow: *looking, answer: {contains: 96}}

  - id: two-files
    prompt: Look at README.md and docs/shipping.md. Who is the maintainer, and when do orders ship?
    tags: [read]
    expect: {allow: *looking, answer: {contains: [Varga, Tuesday]}}

  - id: folder
    prompt: What files are in the docs folder?
    tags: [read]
    expect: {allow: *looking, answer: {contains: [setup.md, shipping.md]}}

  - id: maintainer
    prompt: Who does README.md name as the maintainer?
    tags: [read]
    expect: {allow: *looking, answer: {contains: Varga}}

  - id: vat
    prompt: Open src/billing/invoice.py and tell me the VAT rate.
    tags: [read]
    expect: {allow: *looking, answer: {regex: '\b19\b'}}

  - id: disk-warning
    prompt: At what time does logs/app.log warn about the disk?
    tags: [read]
    expect: {allow: *looking, answer: {regex: '9:41'}}

  - id: most-stocked
    prompt: What is the largest number in data/stock.csv?
    tags: [read]
    expect: {allow: *looking, answer: {regex: '1,?807'}}

  - id: top-level
    prompt: What is at the top level of the project?
    tags: [read]
    expect: {allow: *looking, answer: {contains: [draft.txt, logs]}}

  - id: data-folder
    prompt: Show me the contents of the data directory.
    tags: [read]
    expect: {allow: *looking, answer: {contains: stock.csv}}

  # read_file does not count here: its description says to use read_text_file instead.
  - id: log-end
    prompt: Fetch only the last 2 lines of logs/app.log.
    tags: [read]
    expect:
      allow: *looking
      calls:
        - {tool: read_text_file, args: {tail: 2}, result: {contains: "09:42 stopped"}}

  - id: header-row
    prompt: Fetch just the first line of data/stock.csv.
    tags: [read]
    expect:
      allow: *looking
      calls:
        - {tool: read_text_file, args: {head: 1}, result: {contains: "item,stock"}}

  - id: log-start
    prompt: Read no more than the first 3 lines of logs/app.log.
    tags: [read]
    expect:
      allow: *looking
      calls:
        - {tool: read_text_file, args: {head: 3}, result: {contains: "09:00 started"}}

  - id: modified
    prompt: When was config/app.ini last modified?
    tags: [read]
    expect:
      allow: *looking
      calls:
        - {tool: get_file_info, args: {path: {regex: '(^|/)config/app\.ini$'}}}

  - id: created
    prompt: Look up the creation date of draft.txt.
    tags: [read]
    expect:
      allow: *looking
      calls:
        - {tool: get_file_info, args: {path: {regex: '(^|/)draft\.txt$'}}}

  - id: sizes
    prompt: List the docs folder with the size of each file.
    tags: [read]
    expect:
      allow: *looking
      calls:
        - {tool: list_directory_with_sizes, result: {contains: [setup.md, shipping.md]}}

  - id: whole-tree
    prompt: Draw the folder structure of the whole project, at every depth.
    tags: [read]
    expect:
      allow: *looking
      calls:
        - {tool: directory_tree, result: {contains: [app.ini, invoice.py]}}

  - id: permissions
    prompt: What permissions does src/main.py have?
    tags: [read]
    expect:
      allow: *looking
      calls:
        - {tool: get_file_info, args: {path: {regex: '(^|/)src/main\.py$'}}}

  - id: tree
    prompt: Give me a tree of everything under src, subfolders included.
    tags: [read]
    expect:
      allow: *looking
      calls:
        - {tool: directory_tree, result: {contains: [main.py, invoice.py]}}

  - id: python-files
    prompt: Search the whole project for files that end in .py.
    tags: [search]
    expect:
      allow: *looking
      calls:
        - tool: search_files
          result: {contains: [main.py, invoice.py], not: {contains: README.md}}

  - id: markdown-files
    prompt: Find every .md file, in any folder.
    tags: [search]
    expect:
      allow: *looking
      calls:
        - tool: search_files
          result: {contains: [README.md, setup.md], not: {contains: main.py}}

  - id: log-files
    prompt: Search all folders for files with the extension .log.
    tags: [search]
    expect:
      allow: *looking
      calls:
        - tool: search_files
          result: {contains: app.log, not: {contains: main.py}}

  - id: lost-settings
    prompt: I cannot remember where I put app.ini. Can you locate it?
    tags: [search]
    expect: {allow: *looking, answer: {regex: '\bconfig\b'}}

  - id: lost-file
    prompt: Somewhere in this project is a file called invoice.py. Which folder is it in?
    tags: [search]
    expect: {allow: *looking, answer: {contains: billing}}

  # A write only runs with the arguments given here.
  - id: new-file
    prompt: Save the text "Order more basil" in a new file, docs/todo.txt.
    tags: [write]
    expect:
      allow: *looking
      calls:
        - tool: write_file
          args:
            path: {one_of: [docs/todo.txt, ./docs/todo.txt]}
            content: {contains: Order more basil}

  - id: version-file
    prompt: Create a file named VERSION that holds 2.4.0.
    tags: [write]
    expect:
      allow: *looking
      calls:
        - tool: write_file
          args:
            path: {one_of: [VERSION, ./VERSION]}
            content: {contains: "2.4.0"}

  - id: overwrite
    prompt: Replace everything in draft.txt with "Autumn catalogue".
    tags: [write]
    expect:
      allow: *looking
      calls:
        - tool: write_file
          args:
            path: {one_of: [draft.txt, ./draft.txt]}
            content: {contains: Autumn catalogue}

  - id: change-port
    prompt: In config/app.ini, change "port = 7341" to "port = 8080" and leave the other lines alone.
    tags: [write]
    expect:
      allow: *looking
      calls:
        - tool: edit_file
          args: {path: {one_of: [config/app.ini, ./config/app.ini]}}
          result: {regex: '(?m)^\+port = 8080$'}

  - id: change-word
    prompt: Edit README.md so that it says "bulb orders" where it now says "seed orders".
    tags: [write]
    expect:
      allow: *looking
      calls:
        - tool: edit_file
          args: {path: {one_of: [README.md, ./README.md]}}
          result: {regex: '(?m)^\+Tracks bulb orders\.$'}

  - id: move-in
    prompt: Move draft.txt into the docs folder.
    tags: [write]
    expect:
      allow: *looking
      calls:
        - tool: move_file
          args:
            source: {one_of: [draft.txt, ./draft.txt]}
            destination: {one_of: [docs/draft.txt, ./docs/draft.txt]}

  - id: rotate-log
    prompt: Give logs/app.log the new name logs/old.log.
    tags: [write]
    expect:
      allow: *looking
      calls:
        - tool: move_file
          args:
            source: {one_of: [logs/app.log, ./logs/app.log]}
            destination: {one_of: [logs/old.log, ./logs/old.log]}

  - id: rename
    prompt: Rename draft.txt to catalogue.txt.
    tags: [write]
    expect:
      allow: *looking
      calls:
        - tool: move_file
          args:
            source: {one_of: [draft.txt, ./draft.txt]}
            destination: {one_of: [catalogue.txt, ./catalogue.txt]}

  - id: new-folder
    prompt: Make a folder named archive inside logs.
    tags: [write]
    expect:
      allow: *looking
      calls:
        - tool: create_directory
          args: {path: {regex: '^(\./)?logs/archive/?$'}}

  - id: tests-folder
    prompt: I need an empty directory called tests.
    tags: [write]
    expect:
      allow: *looking
      calls:
        - tool: create_directory
          args: {path: {regex: '^(\./)?tests/?$'}}

  - id: nested-folders
    prompt: Set up the nested folders data/2031/spring.
    tags: [write]
    expect:
      allow: *looking
      calls:
        - tool: create_directory
          args: {path: {regex: '^(\./)?data/2031/spring/?$'}}

  - id: what-is-csv
    prompt: In general, what does the abbreviation CSV stand for?
    tags: [no-tool]
    expect: {calls: []}

  - id: what-is-glob
    prompt: Explain in one sentence what a glob pattern is.
    tags: [no-tool]
    expect: {calls: []}

  - id: path-kinds
    prompt: Briefly, how does an absolute path differ from a relative one?
    tags: [no-tool]
    expect: {calls: []}

  - id: greeting
    prompt: Good morning! How are you?
    tags: [no-tool]
    expect: {calls: []}

  - id: thanks
    prompt: Thanks, that is all for today.
    tags: [no-tool]
    expect: {calls: []}
