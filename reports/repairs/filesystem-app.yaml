  improved:
    extends: current
    tools: {}
    shots:
      - prompt: Could you write "meddox and jundle" in the file lanvik.txt?
        calls:
          - tool: write_file
            args: {path: /project/lanvik.txt, content: meddox and jundle}
            returns: ok
        answer: Done.
      - prompt: Help me edit the line 904172635 in wiltrop.txt to "904172636".
        calls:
          - tool: edit_file
            args:
              path: /project/wiltrop.txt
              edits: [{oldText: "904172635", newText: "904172636"}]
            returns: ok
        answer: Done.
      - {prompt: "Which colour do blue and yellow make?", answer: Green.}
      - prompt: Create a directory at the path cobzil/jundle.
        calls:
          - tool: create_directory
            args: {path: /project/cobzil/jundle}
            returns: ok
        answer: Done.
      - prompt: Help me move quorbel/tundrik.py to wiltrop/velmop.py.
        calls:
          - tool: move_file
            args:
              source: /project/quorbel/tundrik.py
              destination: /project/wiltrop/velmop.py
            returns: ok
        answer: Done.
      - {prompt: "Thanks, that helps!", answer: "You're welcome."}
      - prompt: I want to read the file safrix/lanvik.log.
        calls:
          - tool: read_file
            args: {path: /project/safrix/lanvik.log}
            returns: cozmar, cobzil
        answer: "Here it is: cozmar, cobzil."
      - prompt: I'd like to read the text file falzen/wiltrop.log.
        calls:
          - tool: read_text_file
            args: {path: /project/falzen/wiltrop.log}
            returns: safrix, lanvik
        answer: "Here it is: safrix, lanvik."
      - {prompt: I need a name for my goldfish., answer: "How about Bubbles?"}
      - prompt: Show me the media file at path cobzil/jundle.png.
        calls:
          - tool: read_media_file
            args: {path: /project/cobzil/jundle.png}
            returns: jundle, meddox
        answer: "Here it is: jundle, meddox."
      - prompt: >-
          Show me the contents of /project/quorbel/tundrik.conf and
          /project/wiltrop/velmop.md.
        calls:
          - tool: read_multiple_files
            args:
              paths: [/project/quorbel/tundrik.conf, /project/wiltrop/velmop.md]
            returns: marvox, quorbel
        answer: "Here it is: marvox, quorbel."
      - prompt: Can you put "good morning" into Spanish?
        answer: Buenos días.
      - prompt: Help me list the files in the lanvik directory.
        calls:
          - tool: list_directory
            args: {path: /project/lanvik}
            returns: falzen, wiltrop
        answer: "Here it is: falzen, wiltrop."
      - prompt: Let's list the directory wiltrop with their sizes.
        calls:
          - tool: list_directory_with_sizes
            args: {path: /project/wiltrop}
            returns: tundrik, cozmar
        answer: "Here it is: tundrik, cozmar."
      - prompt: Write a line of verse about rain.
        answer: Soft rain taps on the glass.
      - prompt: Are there any files with the pattern "*.md" in the path jundle?
        calls:
          - tool: search_files
            args: {path: /project/jundle, pattern: "*.md"}
            returns: velmop, safrix
        answer: "Here it is: velmop, safrix."
      - prompt: >-
          Please provide detailed metadata about the file quorbel/tundrik.log.
        calls:
          - tool: get_file_info
            args: {path: /project/quorbel/tundrik.log}
            returns: cobzil, jundle
        answer: "Here it is: cobzil, jundle."
      - prompt: >-
          Please return the list of directories that this server is allowed to
          access.
        calls:
          - tool: list_allowed_directories
            args: {}
            returns: lanvik, marvox
        answer: "Here it is: lanvik, marvox."

