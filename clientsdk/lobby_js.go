package clientsdk

// defaultLobbyTransport is nil in a browser, where gRPC cannot run.
func defaultLobbyTransport() LobbyTransport { return nil }
