//! Writes a first scenario for a server.
