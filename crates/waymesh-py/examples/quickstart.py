"""Bakes a yard with a block in it, finds the way round, and lets an agent walk it."""

import waymesh


def main() -> None:
    level = waymesh.Level()  # or waymesh.Level.open("dungeon.glb")
    level.add_box([0, -1, 0], [20, 0, 20])
    level.add_box([6, 0, 6], [14, 3, 14])
    mesh = waymesh.Baker(radius=0.6).bake(level)

    start, goal = [2.0, 0.0, 10.0], [18.0, 0.0, 10.0]
    path = mesh.path(start, goal)
    print(f"A path of {path.length:.2f}, through", path.corners.round(2), sep="\n")

    crowd = waymesh.Crowd(mesh)
    agent = crowd.add(start, speed=3)
    agent.go_to(goal)
    for _ in range(600):
        crowd.step(1 / 60)
    print(f"After ten seconds the agent has {agent.state}")


if __name__ == "__main__":
    main()
