"""Peer to peer through NATS: everyone connects outwards, and the broker only passes bytes on."""
