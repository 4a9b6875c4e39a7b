"""The Discord bot. Like `web/`, it is a shell: it parses, calls `raspad.hosting`, and presents.

`service` keeps a `RaspadBot` connected. Each folder adds its commands to the bot with `add_to`, and is built on
`work`, `replies`, `buttons` and `games`. It needs the extra `discord`.
"""
