from qtgames.plugin import Entry

ENTRY = Entry(
    "Connect Four",
    "Drop discs into seven columns. Four in a row wins.",
    rules="qtgames_connect4.rules:GAME",
    bot="qtgames_connect4.bot:Connect4Bot",
)
