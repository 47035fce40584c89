; What the installer says beyond NSIS's own words. It follows the language of Windows, and falls
; back on the first here. The translations are model-made and unreviewed.

!insertmacro MUI_LANGUAGE English
LangString Welcome 0 "This installs qtgames ${VERSION} in:$\n$\n$INSTDIR$\n$\nAny games and settings that you have are kept."
LangString GamesAreKept 0 "qtgames will be removed from this folder. Your games and settings are kept."
LangString IsRunning 0 "qtgames is running. Close its windows, and any qtgames server or engine, then try again."
LangString NeedsNewerWindows 0 "qtgames needs 64-bit Windows 10 or later."
LangString NeedsAdministrator 0 "qtgames was installed for everyone, so only an administrator can remove it."
LangString FolderIsTaken 0 "$INSTDIR holds another program. Choose another folder."
LangString SavedGame 0 "qtgames saved game"
LangString ScrabbleRecord 0 "Scrabble record"
LangString GomokuRecord 0 "Gomoku record"

!insertmacro MUI_LANGUAGE Dutch
LangString Welcome 0 "Hiermee installeer je qtgames ${VERSION} in:$\n$\n$INSTDIR$\n$\nJe partijen en instellingen blijven bewaard."
LangString GamesAreKept 0 "qtgames wordt uit deze map verwijderd. Je partijen en instellingen blijven bewaard."
LangString IsRunning 0 "qtgames is nog actief. Sluit de vensters en elke server of engine van qtgames, en probeer het opnieuw."
LangString NeedsNewerWindows 0 "qtgames vereist 64-bits Windows 10 of nieuwer."
LangString NeedsAdministrator 0 "qtgames is voor iedereen geïnstalleerd. Alleen een beheerder kan het verwijderen."
LangString FolderIsTaken 0 "In $INSTDIR staat een ander programma. Kies een andere map."
LangString SavedGame 0 "Opgeslagen qtgames-partij"
LangString ScrabbleRecord 0 "Scrabble-partij"
LangString GomokuRecord 0 "Gomoku-partij"

!insertmacro MUI_LANGUAGE French
LangString Welcome 0 "qtgames ${VERSION} va être installé dans :$\n$\n$INSTDIR$\n$\nVos parties et vos réglages sont conservés."
LangString GamesAreKept 0 "qtgames va être retiré de ce dossier. Vos parties et vos réglages sont conservés."
LangString IsRunning 0 "qtgames est en cours d’exécution. Fermez ses fenêtres, ainsi que tout serveur ou moteur qtgames, puis réessayez."
LangString NeedsNewerWindows 0 "qtgames nécessite Windows 10 ou ultérieur, en 64 bits."
LangString NeedsAdministrator 0 "qtgames a été installé pour tout le monde : seul un administrateur peut le retirer."
LangString FolderIsTaken 0 "$INSTDIR contient un autre programme. Choisissez un autre dossier."
LangString SavedGame 0 "Partie enregistrée de qtgames"
LangString ScrabbleRecord 0 "Partie de Scrabble"
LangString GomokuRecord 0 "Partie de gomoku"

!insertmacro MUI_LANGUAGE German
LangString Welcome 0 "qtgames ${VERSION} wird hier installiert:$\n$\n$INSTDIR$\n$\nVorhandene Partien und Einstellungen bleiben erhalten."
LangString GamesAreKept 0 "qtgames wird aus diesem Ordner entfernt. Partien und Einstellungen bleiben erhalten."
LangString IsRunning 0 "qtgames läuft noch. Bitte alle Fenster, Server und Engines von qtgames schließen und es erneut versuchen."
LangString NeedsNewerWindows 0 "qtgames braucht Windows 10 oder neuer mit 64 Bit."
LangString NeedsAdministrator 0 "qtgames wurde für alle installiert. Nur ein Administrator kann es entfernen."
LangString FolderIsTaken 0 "In $INSTDIR liegt ein anderes Programm. Bitte einen anderen Ordner wählen."
LangString SavedGame 0 "Gespeicherte qtgames-Partie"
LangString ScrabbleRecord 0 "Scrabble-Partie"
LangString GomokuRecord 0 "Gomoku-Partie"

!insertmacro MUI_LANGUAGE Polish
LangString Welcome 0 "Program qtgames ${VERSION} zostanie zainstalowany w:$\n$\n$INSTDIR$\n$\nTwoje partie i ustawienia zostaną zachowane."
LangString GamesAreKept 0 "Program qtgames zostanie usunięty z tego folderu. Twoje partie i ustawienia zostaną zachowane."
LangString IsRunning 0 "Program qtgames jest uruchomiony. Zamknij jego okna, serwer i silnik, a potem spróbuj ponownie."
LangString NeedsNewerWindows 0 "Program qtgames wymaga 64-bitowego systemu Windows 10 lub nowszego."
LangString NeedsAdministrator 0 "Program qtgames zainstalowano dla wszystkich, więc może go usunąć tylko administrator."
LangString FolderIsTaken 0 "W folderze $INSTDIR jest inny program. Wybierz inny folder."
LangString SavedGame 0 "Zapisana partia qtgames"
LangString ScrabbleRecord 0 "Zapis partii Scrabble"
LangString GomokuRecord 0 "Zapis partii gomoku"

!insertmacro MUI_LANGUAGE Spanish
LangString Welcome 0 "Se instalará qtgames ${VERSION} en:$\n$\n$INSTDIR$\n$\nTus partidas y tus ajustes se conservan."
LangString GamesAreKept 0 "Se quitará qtgames de esta carpeta. Tus partidas y tus ajustes se conservan."
LangString IsRunning 0 "qtgames está en marcha. Cierra sus ventanas y cualquier servidor o motor de qtgames, y vuelve a intentarlo."
LangString NeedsNewerWindows 0 "qtgames necesita Windows 10 o posterior, de 64 bits."
LangString NeedsAdministrator 0 "qtgames se instaló para todos, así que solo un administrador puede quitarlo."
LangString FolderIsTaken 0 "$INSTDIR contiene otro programa. Elige otra carpeta."
LangString SavedGame 0 "Partida guardada de qtgames"
LangString ScrabbleRecord 0 "Partida de Scrabble"
LangString GomokuRecord 0 "Partida de gomoku"
