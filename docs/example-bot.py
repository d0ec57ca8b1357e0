"""Plays the first floor, and stops on reaching the second. Usage: python3 example-bot.py [SOURCEBOUND]"""
import json, subprocess, sys

program = sys.argv[1] if len(sys.argv) > 1 else "sourcebound"
game = subprocess.Popen([program, "play", "--json", "--seed", "1", "--background", "border_guard"],
                        stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8")

def act(line):
    print(line, file=game.stdin, flush=True)
    return json.loads(game.stdout.readline())

def options(state):
    """What to try, best first."""
    if state["player"]["hp"] < 0.6 * state["player"]["max_hp"]:
        yield from ['Use("healing_salve")'] if "Fight" in state["actions"] else ["Rest"]
    yield "Fight"
    if state["depth"] not in explored:
        yield "Explore"
    yield "Descend"
    yield from (f"GoTo(({row.index('>')}, {y}))" for y, row in enumerate(state["map"]) if ">" in row)
    yield from (line for line in state["actions"] if line.startswith("Move"))
    yield "Wait(1)"

explored = {0}  # The town needs no exploring.
state = json.loads(game.stdout.readline())
while state["outcome"] is None and state["depth"] < 2 and state["turn"] < 5000:
    before = state
    for line in options(before):
        state = act(line)
        if state["turn"] > before["turn"]:  # A refused action takes no time.
            break
        if line == "Explore" and "Fight" not in state["actions"]:
            explored.add(state["depth"])
print(f"Depth {state['depth']} on turn {state['turn']}, with {state['player']['hp']} health.")
game.stdin.close()
sys.exit(game.wait())
