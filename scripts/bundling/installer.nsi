; The Windows installer, for one user.
; pack.py defines VERSION, FOLDER, ICON, BANNER, SIZE and OUTPUT.

Target amd64-unicode
Name "Retro Games"
OutFile "${OUTPUT}"
RequestExecutionLevel user
ManifestDPIAware true
SetCompressor /SOLID lzma

!define PROGRAM "$INSTDIR\Retro Games.exe"
!define LISTING "Software\Microsoft\Windows\CurrentVersion\Uninstall\RetroGames"
!define ENDING "Software\Classes\.xmpuzzle"
!define KIND "RetroGames.xmpuzzle"

; There is no page for choosing a folder, so the uninstaller never meets other people's files.
InstallDir "$LOCALAPPDATA\Programs\Retro Games"

VIProductVersion "${VERSION}.0"
VIAddVersionKey /LANG=0 ProductName "Retro Games"
VIAddVersionKey /LANG=0 FileDescription "Retro Games"
VIAddVersionKey /LANG=0 FileVersion "${VERSION}"
VIAddVersionKey /LANG=0 LegalCopyright "The retrogames contributors"

!include MUI2.nsh
!include LogicLib.nsh
!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_WELCOMEFINISHPAGE_BITMAP "${BANNER}"
!define MUI_FINISHPAGE_RUN "${PROGRAM}"
!insertmacro MUI_PAGE_WELCOME
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES

; Windows' own language chooses among them. The first is for any other.
!macro speak LANGUAGE RUNNING KEPT PUZZLE
    !insertmacro MUI_LANGUAGE ${LANGUAGE}
    LangString running 0 "${RUNNING}"
    LangString kept 0 "${KEPT}"
    LangString puzzle 0 "${PUZZLE}"
!macroend
!insertmacro speak English "Close Retro Games first." \
    "Your saved games, results and settings are kept." "BurrTools puzzle"
!insertmacro speak German "Schließe zuerst Retro Games." \
    "Deine Spielstände, Ergebnisse und Einstellungen bleiben erhalten." "BurrTools-Puzzle"
!insertmacro speak Spanish "Cierra primero Retro Games." \
    "Tus partidas, resultados y ajustes se conservan." "Puzle de BurrTools"
!insertmacro speak Russian "Сначала закройте Retro Games." \
    "Ваши партии, результаты и настройки сохранятся." "Головоломка BurrTools"
UninstallText "$(kept)"

; A running program cannot be opened for writing.
!macro wait_for FILE
    ${DoWhile} ${FileExists} "${FILE}"
        ClearErrors
        FileOpen $0 "${FILE}" a
        ${IfNot} ${Errors}
            FileClose $0
            ${Break}
        ${EndIf}
        MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION "$(running)" /SD IDCANCEL IDRETRY +3
        SetErrorLevel 2
        Quit
    ${Loop}
!macroend

!macro wait_for_the_games
    !insertmacro wait_for "${PROGRAM}"
    !insertmacro wait_for "$INSTDIR\retrogames.exe"
!macroend

!macro remove_the_libraries
    RMDir /r "$INSTDIR\_internal"
    RMDir /r "$INSTDIR\licences"
!macroend

!macro tell_the_shell
    System::Call "shell32::SHChangeNotify(i 0x8000000, i 0, p 0, p 0)" ; SHCNE_ASSOCCHANGED
!macroend

Section
    !insertmacro wait_for_the_games
    !insertmacro remove_the_libraries ; of an older version
    SetOutPath "$INSTDIR"
    File /r "${FOLDER}/*"
    WriteUninstaller "$INSTDIR\uninstall.exe"

    WriteRegStr HKCU "${LISTING}" DisplayName "Retro Games"
    WriteRegStr HKCU "${LISTING}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${LISTING}" DisplayIcon "${PROGRAM}"
    WriteRegStr HKCU "${LISTING}" InstallLocation "$INSTDIR"
    WriteRegStr HKCU "${LISTING}" UninstallString '"$INSTDIR\uninstall.exe"'
    WriteRegStr HKCU "${LISTING}" QuietUninstallString '"$INSTDIR\uninstall.exe" /S'
    WriteRegDWORD HKCU "${LISTING}" EstimatedSize ${SIZE}
    WriteRegDWORD HKCU "${LISTING}" NoModify 1
    WriteRegDWORD HKCU "${LISTING}" NoRepair 1

    ; Always under "Open with", but the default only where no program has the type.
    WriteRegStr HKCU "Software\Classes\${KIND}" "" "$(puzzle)"
    WriteRegStr HKCU "Software\Classes\${KIND}\DefaultIcon" "" "${PROGRAM},0"
    WriteRegStr HKCU "Software\Classes\${KIND}\shell\open\command" "" '"${PROGRAM}" pentominoes "%1"'
    ReadRegStr $0 HKCU "${ENDING}" ""
    ReadRegStr $1 HKLM "${ENDING}" ""
    WriteRegStr HKCU "${ENDING}\OpenWithProgids" "${KIND}" ""
    ${If} "$0$1" == ""
        WriteRegStr HKCU "${ENDING}" "" "${KIND}"
    ${EndIf}
    !insertmacro tell_the_shell

    ; The app makes its own shortcuts, which need ids for the taskbar.
    ExecWait '"${PROGRAM}" install-desktop'
SectionEnd

Section Uninstall
    !insertmacro wait_for_the_games
    ExecWait '"${PROGRAM}" uninstall-desktop'
    !insertmacro remove_the_libraries
    Delete "${PROGRAM}"
    Delete "$INSTDIR\retrogames.exe"
    Delete "$INSTDIR\LICENSE.txt"
    Delete "$INSTDIR\uninstall.exe"
    RMDir "$INSTDIR"

    DeleteRegKey HKCU "${LISTING}"
    DeleteRegKey HKCU "Software\Classes\${KIND}"
    DeleteRegValue HKCU "${ENDING}\OpenWithProgids" "${KIND}"
    ReadRegStr $0 HKCU "${ENDING}" ""
    ${If} $0 == "${KIND}"
        DeleteRegValue HKCU "${ENDING}" ""
    ${EndIf}
    DeleteRegKey /ifempty HKCU "${ENDING}\OpenWithProgids"
    DeleteRegKey /ifempty HKCU "${ENDING}"
    !insertmacro tell_the_shell
SectionEnd
