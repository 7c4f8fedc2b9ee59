"""The forms in which people keep hashi."""

from puzzlekit.plugin import Format
from puzzlekit_hashi._formats.erthium import read_erthium
from puzzlekit_hashi._formats.ids import read_game_id, read_puzzlink, write_puzzlink
from puzzlekit_hashi._formats.rows import read_grid, read_headed, write_grid, write_has, write_janko

FORMATS = (
    Format("line", "Tatham's game ID, and then any bridges.", read_game_id),
    Format("puzzlink", "An address on puzz.link.", read_puzzlink, write_puzzlink),
    Format("has", "Rows, columns and islands, then the grid.", read_headed, write_has, (".has",)),
    Format("janko", "Rows and columns, then the grid, as on janko.at.", read_headed, write_janko),
    Format("grid", "Digits, with a dot, 0, dash or space for water.", read_grid, write_grid),
    Format("erthium", "The CSV of erthium's hashiwokakero.", read_erthium),
)
