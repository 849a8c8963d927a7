- route:
    id: written
    from:
      uri: direct:written
      steps:
        - to: direct:coded
