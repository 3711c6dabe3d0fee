import sys
from pathlib import Path

action, source, target = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
if not source.exists():
    sys.exit(f"there is no {source}")
if action == "pack":
    cells = "".join(source.read_text().split()).replace(".", "0")
    target.write_bytes(bytes.fromhex(cells[:80]))
else:
    cells = source.read_bytes().hex().replace("0", ".")
    target.write_text("".join(cells[i : i + 9] + "\n" for i in range(0, 81, 9)))
