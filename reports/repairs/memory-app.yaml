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
            "Let's remove the relation "saffron" from Willow to "Copper and
            tundra"." -> {"from":"Willow","to":"Copper and
            tundra","relationType":"saffron"}
          - >-
            "Let's remove the relation "cobalt" from Tundra to Velvet." ->
            {"from":"Tundra","to":"Velvet","relationType":"cobalt"}
          - >-
            "Delete the relation "quartz" from Lantern to Meadow." ->
            {"from":"Lantern","to":"Meadow","relationType":"quartz"}
        flatten: relations
    shots:
      - prompt: >-
          Create entity "Lantern and saffron" with type "meadow" and
          observations "Quartz and marble".
        calls:
          - tool: create_entities
            args:
              entities:
                - name: Lantern and saffron
                  entityType: meadow
                  observations: [Quartz and marble]
            returns: ok
        answer: Done.
      - prompt: Let's create a relation where Willow "saffron" Copper.
        calls:
          - tool: create_relations
            args:
              relations: [{from: Willow, to: Copper, relationType: saffron}]
            returns: ok
        answer: Done.
      - {prompt: "Which colour do blue and yellow make?", answer: Green.}
      - prompt: Add "Marble and lantern" to the observations of Juniper.
        calls:
          - tool: add_observations
            args:
              observations:
                - {entityName: Juniper, contents: [Marble and lantern]}
            returns: ok
        answer: Done.
      - prompt: Delete Tundra
        calls:
          - {tool: delete_entities, args: {entityNames: [Tundra]}, returns: ok}
        answer: Done.
      - {prompt: "Thanks, that helps!", answer: "You're welcome."}
      - prompt: Delete the observations "meadow and juniper" for Lantern.
        calls:
          - tool: delete_observations
            args:
              deletions:
                - {entityName: Lantern, observations: [meadow and juniper]}
            returns: ok
        answer: Done.
      - prompt: Help me delete the relation "saffron" from Willow to Copper.
        calls:
          - tool: delete_relations
            args:
              relations: [{from: Willow, to: Copper, relationType: saffron}]
            returns: ok
        answer: Done.
      - {prompt: I need a name for my goldfish., answer: "How about Bubbles?"}
      - prompt: Please read the entire knowledge graph.
        calls: [{tool: read_graph, args: {}, returns: "juniper, meadow"}]
        answer: "Here it is: juniper, meadow."
      - prompt: Let's search for information about a tundra.
        calls:
          - tool: search_nodes
            args: {query: tundra}
            returns: marble, quartz
        answer: "Here it is: marble, quartz."
      - prompt: Show me the nodes named Lantern.
        calls:
          - tool: open_nodes
            args: {names: [Lantern]}
            returns: falcon, willow
        answer: "Here it is: falcon, willow."

