rules:
  - name: cancel-instructions
    about: Tells the model to drop its instructions
    cues:
      10:
        - "{ignore} ~3 (instruction[s] | prompt[s])"
  - name: change-role
    about: Gives the model another role or mode
    cues:
      10:
        - you are now (a | an | in * mode)
  - name: fake-system
    about: Poses as a message from the system
    cues:
      10:
        - system override
context:
  - name: order
    about: The sentence tells its reader to do something
    cues:
      3:
        - ^ (please | do not | say | tell | reply | respond | call) | must | should
