authorizedKeys: []
hostKey:
  public: ""
  privateBase64: ""
