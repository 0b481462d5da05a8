  improved:
    extends: current
    tools:
      create_entities: {flatten: entities}
      create_relations: {flatten: relations}
      add_observations: {flatten: observations}
      delete_observations: {flatten: deletions}
      delete_relations: {flatten: relations}

