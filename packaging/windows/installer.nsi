; The Windows installer. installer.py compiles it, and defines the names that it lacks.
;
; An administrator installs for everyone. Anyone else, or /CurrentUser, installs for one account.
; SHCTX and $SMPROGRAMS follow that choice. Games and settings are in the user's own folder, which
; nothing here touches.

Unicode true
!if /FileExists "${NSISDIR}\Stubs\lzma_solid-amd64-unicode"
  Target amd64-unicode ; Not every NSIS has it. A 32-bit installer does the same.
!endif
SetCompressor /SOLID lzma
SetCompressorDictSize 16 ; Two of the programs are nearly the same, and this spans them.
RequestExecutionLevel highest
ManifestDPIAware true
AllowSkipFiles off

Name qtgames
OutFile "${OUTPUT}"
BrandingText "qtgames ${VERSION}"
VIProductVersion "${FOUR_NUMBERS}"
VIAddVersionKey /LANG=0 ProductName qtgames
VIAddVersionKey /LANG=0 FileDescription "qtgames setup"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "The qtgames authors"

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include WinVer.nsh
!include x64.nsh

!define APPS_ENTRY "Software\Microsoft\Windows\CurrentVersion\Uninstall\qtgames"
!define CLASSES "Software\Classes"
!define FIREWALL '"$SYSDIR\netsh.exe" advfirewall firewall'

Var IsAdministrator

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEPAGE_TEXT "$(Welcome)"
!define MUI_FINISHPAGE_RUN
!define MUI_FINISHPAGE_RUN_FUNCTION OpenLobby
!define MUI_UNCONFIRMPAGE_TEXT_TOP "$(GamesAreKept)"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!include sentences.nsh

!macro Refuse sentence
  MessageBox MB_OK|MB_ICONSTOP "${sentence}" /SD IDOK
  SetErrorLevel 2
  Quit
!macroend

!macro Begin
  SetRegView 64
  UserInfo::GetAccountType
  Pop $0
  ${If} $0 == Admin
    StrCpy $IsAdministrator yes
  ${EndIf}
!macroend

!macro ForEachProgram action
  !insertmacro ${action} qtgames.exe
  !insertmacro ${action} qtgames-cli.exe
  !insertmacro ${action} pbrain-qtgames.exe
!macroend

!macro ForEachFileType action
  !insertmacro ${action} qtgame "$(SavedGame)"
  !insertmacro ${action} gcg "$(ScrabbleRecord)"
  !insertmacro ${action} psq "$(GomokuRecord)"
  System::Call "shell32::SHChangeNotify(i 0x08000000, i 0, p 0, p 0)" ; Associations have changed.
!macroend

; A program that is running, for any user, cannot be opened for writing.
!macro WaitUntilClosed program
  ${DoWhile} ${FileExists} "$INSTDIR\${program}"
    ClearErrors
    FileOpen $0 "$INSTDIR\${program}" a
    ${IfNot} ${Errors}
      FileClose $0
      ${Break}
    ${EndIf}
    ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(IsRunning)" /SD IDCANCEL IDRETRY`
      SetErrorLevel 3
      Quit
    ${EndIf}
  ${Loop}
!macroend

!macro DeleteProgram program
  Delete "$INSTDIR\${program}"
!macroend

; Only what is ours, since the folder may hold other things. A file left from an older version
; could be loaded in place of a new one, so an upgrade does this too.
!macro RemoveFiles
  !insertmacro ForEachProgram WaitUntilClosed
  RMDir /r "$INSTDIR\_internal"
  RMDir /r "$INSTDIR\licences"
  !insertmacro ForEachProgram DeleteProgram
!macroend

; A type that another program opens stays with it, and qtgames is offered under "Open with".
!macro AddFileType suffix description
  WriteRegStr SHCTX "${CLASSES}\qtgames.${suffix}" "" "${description}"
  WriteRegStr SHCTX "${CLASSES}\qtgames.${suffix}\DefaultIcon" "" "$INSTDIR\qtgames.exe,0"
  WriteRegStr SHCTX "${CLASSES}\qtgames.${suffix}\shell\open\command" "" \
    '"$INSTDIR\qtgames.exe" --desktop "%1"'
  WriteRegStr SHCTX "${CLASSES}\.${suffix}\OpenWithProgids" "qtgames.${suffix}" ""
  ReadRegStr $0 HKCU "${CLASSES}\.${suffix}" ""
  ReadRegStr $1 HKLM "${CLASSES}\.${suffix}" ""
  ${If} "$0$1" == ""
    WriteRegStr SHCTX "${CLASSES}\.${suffix}" "" "qtgames.${suffix}"
  ${EndIf}
!macroend

!macro RemoveFileType suffix description
  DeleteRegKey SHCTX "${CLASSES}\qtgames.${suffix}"
  DeleteRegValue SHCTX "${CLASSES}\.${suffix}\OpenWithProgids" "qtgames.${suffix}"
  DeleteRegKey /ifempty SHCTX "${CLASSES}\.${suffix}\OpenWithProgids"
  ReadRegStr $0 SHCTX "${CLASSES}\.${suffix}" ""
  ${If} $0 == "qtgames.${suffix}"
    DeleteRegValue SHCTX "${CLASSES}\.${suffix}" ""
  ${EndIf}
  DeleteRegKey /ifempty SHCTX "${CLASSES}\.${suffix}"
!macroend

; Without a rule, Windows asks when qtgames first listens. So a failure here is not one of ours.
!macro Firewall verb settings
  ${If} $IsAdministrator == yes
    nsExec::Exec '${FIREWALL} ${verb} rule name=qtgames program="$INSTDIR\qtgames.exe" ${settings}'
    Pop $0
    nsExec::Exec '${FIREWALL} ${verb} rule name=qtgames program="$INSTDIR\qtgames-cli.exe" ${settings}'
    Pop $0
  ${EndIf}
!macroend

Function .onInit
  ${IfNot} ${RunningX64}
  ${OrIfNot} ${AtLeastWin10}
    !insertmacro Refuse "$(NeedsNewerWindows)"
  ${EndIf}
  !insertmacro Begin
  ReadRegStr $1 HKCU "${APPS_ENTRY}" InstallLocation
  ${GetParameters} $0
  ClearErrors
  ${GetOptions} $0 /CurrentUser $0
  ${If} ${Errors}
  ${AndIf} $IsAdministrator == yes
  ${AndIf} $1 == ""
    SetShellVarContext all
    StrCpy $2 "$PROGRAMFILES64\qtgames"
  ${Else}
    StrCpy $2 "$LOCALAPPDATA\Programs\qtgames"
  ${EndIf}
  ReadRegStr $1 SHCTX "${APPS_ENTRY}" InstallLocation
  ${If} $1 != "" ; An upgrade stays where it is, even against /D, or it would leave a copy behind.
    StrCpy $INSTDIR $1
    Return
  ${ElseIf} $INSTDIR == ""
    StrCpy $INSTDIR $2
  ${EndIf}
  ${IfNot} ${FileExists} "$INSTDIR\qtgames.exe"
    ${If} ${FileExists} "$INSTDIR\_internal\*.*"
    ${OrIf} ${FileExists} "$INSTDIR\licences\*.*"
      !insertmacro Refuse "$(FolderIsTaken)"
    ${EndIf}
  ${EndIf}
FunctionEnd

Section
  !insertmacro RemoveFiles
  SetOutPath "$INSTDIR"
  ; These come first, so that an installation that is cut short can be repeated or removed.
  WriteUninstaller "$INSTDIR\uninstall.exe"
  WriteRegStr SHCTX "${APPS_ENTRY}" InstallLocation "$INSTDIR"
  WriteRegStr SHCTX "${APPS_ENTRY}" DisplayName qtgames
  WriteRegStr SHCTX "${APPS_ENTRY}" DisplayVersion "${VERSION}"
  WriteRegStr SHCTX "${APPS_ENTRY}" DisplayIcon "$INSTDIR\qtgames.exe,0"
  WriteRegStr SHCTX "${APPS_ENTRY}" Publisher "The qtgames authors"
  WriteRegStr SHCTX "${APPS_ENTRY}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegStr SHCTX "${APPS_ENTRY}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
  WriteRegDWORD SHCTX "${APPS_ENTRY}" EstimatedSize ${KIB}
  WriteRegDWORD SHCTX "${APPS_ENTRY}" NoModify 1
  WriteRegDWORD SHCTX "${APPS_ENTRY}" NoRepair 1
  File /r "${BUNDLE}\*"
  CreateShortcut "$SMPROGRAMS\qtgames.lnk" "$INSTDIR\qtgames.exe"
  !insertmacro ForEachFileType AddFileType
  !insertmacro Firewall delete ""
  !insertmacro Firewall add "dir=in action=allow profile=private"
SectionEnd

Function OpenLobby
  ${If} $IsAdministrator == yes ; Explorer starts it without the installer's rights.
    Exec '"$WINDIR\explorer.exe" "$INSTDIR\qtgames.exe"'
  ${Else}
    Exec '"$INSTDIR\qtgames.exe"'
  ${EndIf}
FunctionEnd

Function un.onInit
  !insertmacro Begin
  ReadRegStr $0 HKLM "${APPS_ENTRY}" InstallLocation
  ${If} $0 == $INSTDIR
    SetShellVarContext all
    ${If} $IsAdministrator != yes
      !insertmacro Refuse "$(NeedsAdministrator)"
    ${EndIf}
  ${EndIf}
FunctionEnd

Section Uninstall
  !insertmacro RemoveFiles
  !insertmacro Firewall delete ""
  !insertmacro ForEachFileType RemoveFileType
  Delete "$SMPROGRAMS\qtgames.lnk"
  DeleteRegKey SHCTX "${APPS_ENTRY}"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
SectionEnd
