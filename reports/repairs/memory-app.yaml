  improved:
    extends: current
    tools:
      create_entities: {flatten: entities}
      create_relations: {flatten: relations}
      add_observations: {flatten: observations}
      delete_observations: {flatten: deletions}
      delete_relations: {flatten: relations}
    shots:
      - {prompt: "Which colour do blue and yellow make?", answer: Green.}
      - prompt: Let's search for information about a juniper.
        calls:
          - tool: search_nodes
            args: {query: juniper}
            returns: velvet, saffron
        answer: "Here it is: velvet, saffron."
      - {prompt: I need a name for my goldfish., answer: "How about Bubbles?"}
      - prompt: Help me delete the relation "saffron" from Willow to Copper.
        calls:
          - tool: delete_relations
            args:
              relations: [{from: Willow, to: Copper, relationType: saffron}]
            returns: ok
        answer: Done.
      - prompt: Can you put "good morning" into Spanish?
        answer: Buenos días.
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

