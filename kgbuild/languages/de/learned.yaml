staff: []
outsider: []
wordings: []
