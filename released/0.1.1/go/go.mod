module example.com/harbour
