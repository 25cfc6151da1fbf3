"""The course of numbered challenges, each with one way to finish."""

# ruff: noqa: E501

from functools import cache, lru_cache
from typing import NamedTuple

from retrogames.pentominoes.board import Board, read_line, write_rows

# It never changes. A line is GRADE | ROWS | SET | BOARD.
TEXT = """\
easy | I### I### I#P# I#PP I#PP | I L P V | 5x4
easy | #YYYY ###YP ##VPP ##VPP ##VVV | I L P V Y | 5x5
easy | .FFX..VVV. FFXXXWVUUU NFIXWWVUYU NNIWW###YY .NI###T#Y. .NI#TTT#Y. ..IPPPT#.. ....PP.... | pentominoes | Heart
easy | NIIIII NN#### #N##UU #N###U ####UU | F I N U V Y | 5x6
easy | LIIIIINNNT LZ###NNTTT LZZZ#####T LLWZ#F#X## PPWWFFXXX# PPPWWFFX## | pentominoes | 6x10
easy | ..UUU...... .FU.U...... FFFZZ...... ..FZV.....I ..ZZV....LI .PVVV##X.LI .PPT##XXXLI .PPT###XLLI ..TTT####.. ...####.... | pentominoes | Duck
easy | #### #LN# #LN# #LNN #LLN | pentominoes | 5x4
easy | #####PP LUUU#PP LU#U##P L##NN## LL##NNN | pentominoes | 5x7
easy | #YYYYPPP ##Y##FPP ###T#FFF #TTT#UFU ###T#UUU | pentominoes | 5x8
easy | .....W..... ....WWX.... ...WWXXX... ..TTT#XUU.. ...T###U... ..YT##VUU.. .YYYY#VNNN. ######VVVNN ....###.... ....###.... ....PP#.... ....PPP.... | pentominoes | Fir
easy | ######## #CC###D# #CCHH#DD ###H##MD ###H#MMM | tetrominoes tetrominoes | Tetrominoes
easy | Y...#..... YY###..... Y##X#..... Y#XXX....I .##X.....I .###WW...I .#P##WW..I .#PP##W#.I .LPP####NN .LLLL#NNN. | pentominoes | Cat
easy | ....PP.... ...IPPW... ..YIPWW#.. .YYIWW###. ##YIZZ##FF .#YIZ##FF. .##ZZ###F. .#####U#U. .###..UUU. | pentominoes | House
easy | ##XUUVVV #XXXUVZZ ##XUUVZ# ##T..ZZ# ##T..WW# #TTTWW## ####W### ######## | pentominoes | 8x8
easy | LLWWX#########F LWWXXX#NN###FFF LWPPXNNN#####F# LPPP########### | pentominoes | 4x15
easy | ....####..... ..###X###...I .##.XXX##U.UI #####X###UUUI .NN###VT####I ..NNN#VTTT..I ....VVVT..... | pentominoes | Fish
easy | ###T#IIIII #TTT###### ###T#W#### PP###WW### PP#Y##WW#L PYYYY#LLLL | pentominoes | 6x10
easy | ##PPPTTT ###PP#T# ######T# #LL#Z### #L##ZZZ# #L#X##Z# #LXXX### ###X#### | pentominoes 2x2 | Chessboard
medium | VZYYYY#UUU VZZZY##UFU VVVZ###FFF LLLL#####F L######### | pentominoes | 5x10
medium | .L.#....... .L.#....... .L.#....... LL##....... #####.#FF.. #TTT####FF. ..T#####FX. ..TW####XXX ..WWNNNPPX. .WWNN..PPP. | pentominoes | Rabbit
medium | #######BBB ##VVVD#UUB ##V#DD##UY ##V#D##UUY #######FYY #TW###FFFY #TWW##F### TTTWW##### | pentominoes tetrominoes | Mosaic
medium | #IIIII ###### #T###P #T##PP TTT#PP | pentominoes | 5x6
medium | IIIIINNNT ####NNTTT #####UUPT #Y####UPP YYYY#UUPP | pentominoes | 5x9
medium | WW##### PWW#UU# PPW##U# PP##UU# ####### | pentominoes | 5x7
medium | ##IIIIIT ####YTTT ##YYYYXT ###..XXX ###..#X# V####### V###PP## VVVPPP## | pentominoes | 8x8
medium | .......#### .##....#..# .N#.#..#..# NN######### NLLPP###### NLTPPPY#### .LTTTYYYY## .LT.....##. | pentominoes | Train
medium | ########... ###NN###### #X##NNN#..# XXX##F##..# #X#FFF##### ####F###... ..####..... | pentominoes | Cup
medium | .##..XVVV.. ####XXXFVP. I####XFFVPP I####ZZFFPP I.###ZLLLL. I..#ZZNNNL. I..##...NN. | pentominoes | Elephant
medium | ###YYYYXPPPN #####YXXXPPN ###WWFFXZZNN ####WWFFZUNU #####WFZZUUU | pentominoes | 5x12
medium | ###BBBB### ######B### L######### L###W#C#PP L#GGWWCCPP LLGZZWWCPY TGGVZNNCYY TTTVZZNNNY TVVVIIIIIY | one-sided | One-sided
medium | ..W.......... .WWN......... WWNN........# ..N########## ..N#########T ..LLY#####TTT ...LYY######T ...LY......## ...LY......## | pentominoes | Dog
medium | .......#....... ......###...... .....#####..... ....###F###.... ...###FFF##W... ..####T#F##WW.. .PP###T####LWW. PPP##TTT###LLLL | pentominoes 2x2 | Pyramid
medium | ##YYYY###########XUU ####Y########L##XXXU ##########LLLL###XUU | pentominoes | 3x20
medium | #######XLL #####WXXXL ###PPWWXTL V#PPP#WWTL V######TTT VVV####### | pentominoes | 6x10
medium | N....#....W NN...#...WW #N#.###.WWL #N#####LLLL #####.##VVV #######PPPV ########PPV | pentominoes | Crown
medium | ##### ##### ##### ##### ##### | F L P U W | 5x5
hard | ..UUU...... .FU.U...... FFFPP...... ..FPP.....I ..XP#....YI .XXX####.YI .#X#####YYI .########YI ..#######.. ...####.... | pentominoes | Duck
hard | ###YYYYPPP #####Y##PP ########## ####VUU### ####VU#### ##VVVUU### | pentominoes | 6x10
hard | ....##.... ...WW#I... ..WW##I#.. .#W###I##. ######I### .#####I##. .########. .##NNN###. .#NN..###. | pentominoes | House
hard | V######X## V#####XXX# VVV####X## ########## ########## E######WW# EE##AA##WW E###LAA#YW ELLLLAYYYY | one-sided | One-sided
hard | .##L..ZZN. ###LLLLZNN #######ZZN ####X####N .##XXX###. .###X####. ..######.. ....##.... | pentominoes | Heart
hard | ###########XVVV ########UUXXXFV PP######UNNXFFV PPP#####UUNNNFF | pentominoes | 4x15
hard | ....####..... ..####VVV...# .##.####V#.## WW######V#### .WW##UU###### ..W##U####..# ....#UU#..... | pentominoes | Fish
hard | N###WW#UU## NN#WW###U## #N#W###UU## #N######### ########### | pentominoes | 5x11
hard | PP###### PP###### #P###### ###..### ###..### #F###VVV #FF####V FF#####V | pentominoes | 8x8
hard | PP###NNN PP##NN## #P###### ######## ######## | pentominoes | 5x8
hard | N########### N#######ZZ## NN###WT#Z### #N##WWTZZ### ###WWTTT#### | pentominoes | 5x12
hard | NAA##### NAA##### NN###### IN#WW### ILWW#### ILW##### IL###### ILL##### | pentominoes 2x2 | Chessboard
expert | .......#....... ......###...... .....#####..... ....#####AA.... ...######AAX... ..#####ZZWXXX.. .#######ZWWXPP. ########ZZWWPPP | pentominoes 2x2 | Pyramid
expert | ###########PP## #######F###PP## #######FF##P### ######FF####### | pentominoes | 4x15
expert | #...Y..... ###YY..... ####Y..... ####Y....I .###.....I .#####...I .######..I .#F#####.I .#FF###### .FF######. | pentominoes | Cat
expert | .##..####.. ##########. ########### #######Y### #.###YYYY#. #..###NNN#. #..##...NN. | pentominoes | Elephant
expert | PPPYYYY### PP##Y##### L######### L###X##### L##XXX#### LL##X##### | pentominoes | 6x10
expert | ..#.......... .###......... ####........# ..#######VVV# ..#########V# ..#########V# ...########## ...##......## ...##......## | pentominoes | Dog
expert | ########## ###FF##### ####FF##PP ####F###PP #########P | pentominoes | 5x10
expert | YAAAA##### YY######## Y####W#### Y##PPWW### ###PPPWW## VZLLLL#### VZZZ#L#### VVVZ###### | pentominoes tetrominoes | Mosaic
expert | #######I #######I #######I #F#..##I FFF..##I V#F##### V####### VVV##### | pentominoes | 8x8
expert | .......#### .##....#..# .##.#..#..# #########PP #########PP #########P# .########## .##.....##. | pentominoes | Train
expert | ############ ############ ###FF####### ####FF##L### ####F###LLLL | pentominoes | 5x12
expert | #....#....P ##...#...PP ###.###.ZPP ########ZZZ #####.####Z ########### ########### | pentominoes | Crown
"""

_LINES = [line.split(" | ") for line in TEXT.splitlines()]
NUMBERS = range(1, len(_LINES) + 1)
FIRST_STEPS = range(1, 7)  # easy ones, with only two or three pieces to place
_NUMBER_OF = {(rows, pieces): n for n, (_, rows, pieces, _) in enumerate(_LINES, start=1)}


class Challenge(NamedTuple):
    board: Board
    grade: str
    base: Board  # on which to make another like it


@cache
def challenge(number: int) -> Challenge:
    grade, rows, pieces, name = _LINES[number - 1]
    board = read_line(f"{rows}|{pieces}|Challenge {number}: {name}")
    return Challenge(board, grade, Board.named(name))


@lru_cache(maxsize=256)
def number_of(board: Board) -> int | None:
    return _NUMBER_OF.get((write_rows(board), str(board.set)))
