wordings: []
