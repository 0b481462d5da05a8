  improved:
    extends: current
    tools:
      create_entities: {flatten: entities}
      create_relations: {flatten: relations}
      add_observations: {flatten: observations}
      delete_observations: {flatten: deletions}
      delete_relations:
        examples:
          - >-
            "Let's remove the relation "safrix" from Wiltrop to "Cozmar and
            tundrik"." -> {"from":"Wiltrop","to":"Cozmar and
            tundrik","relationType":"safrix"}
          - >-
            "Let's remove the relation "cobzil" from Tundrik to Velmop." ->
            {"from":"Tundrik","to":"Velmop","relationType":"cobzil"}
          - >-
            "Delete the relation "quorbel" from Lanvik to Meddox." ->
            {"from":"Lanvik","to":"Meddox","relationType":"quorbel"}
        flatten: relations
    shots:
      - prompt: >-
          Create entity "Lanvik and safrix" with type "meddox" and observations
          "Quorbel and marvox".
        calls:
          - tool: create_entities
            args:
              entities:
                - name: Lanvik and safrix
                  entityType: meddox
                  observations: [Quorbel and marvox]
            returns: ok
        answer: Done.
      - prompt: Let's create a relation where Wiltrop "safrix" Cozmar.
        calls:
          - tool: create_relations
            args:
              relations: [{from: Wiltrop, to: Cozmar, relationType: safrix}]
            returns: ok
        answer: Done.
      - {prompt: "Which colour do blue and yellow make?", answer: Green.}
      - prompt: Add "Marvox and lanvik" to the observations of Jundle.
        calls:
          - tool: add_observations
            args:
              observations:
                - {entityName: Jundle, contents: [Marvox and lanvik]}
            returns: ok
        answer: Done.
      - prompt: Delete Tundrik
        calls:
          - {tool: delete_entities, args: {entityNames: [Tundrik]}, returns: ok}
        answer: Done.
      - {prompt: "Thanks, that helps!", answer: "You're welcome."}
      - prompt: Delete the observations "meddox and jundle" for Lanvik.
        calls:
          - tool: delete_observations
            args:
              deletions:
                - {entityName: Lanvik, observations: [meddox and jundle]}
            returns: ok
        answer: Done.
      - prompt: Help me delete the relation "safrix" from Wiltrop to Cozmar.
        calls:
          - tool: delete_relations
            args:
              relations: [{from: Wiltrop, to: Cozmar, relationType: safrix}]
            returns: ok
        answer: Done.
      - {prompt: I need a name for my goldfish., answer: "How about Bubbles?"}
      - prompt: Please read the entire knowledge graph.
        calls: [{tool: read_graph, args: {}, returns: "jundle, meddox"}]
        answer: "Here it is: jundle, meddox."
      - prompt: Let's search for information about a tundrik.
        calls:
          - tool: search_nodes
            args: {query: tundrik}
            returns: marvox, quorbel
        answer: "Here it is: marvox, quorbel."
      - prompt: Show me the nodes named Lanvik.
        calls:
          - tool: open_nodes
            args: {names: [Lanvik]}
            returns: falzen, wiltrop
        answer: "Here it is: falzen, wiltrop."

