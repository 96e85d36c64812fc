// What version 1 of the inspector's database holds of one tab. Browsers out there have the like, so this never changes.

export const LEVEL = `o yard
v 0 0 0
v 0 0 10
v 20 0 10
v 20 0 0
f 1 2 3 4
o lawn
v 0 0 20
v 0 0 30
v 20 0 30
v 20 0 20
f 5 6 7 8
`;

const agent = { radius: 0.4, height: 1.8, climb: 0.4, slope: 45 };
const source = {
  id: "1-2-3-4",
  name: "kept.obj",
  files: [],
  isMesh: false,
  triangleCount: 4,
  bounds: [
    [0, 0, 0],
    [20, 0, 30],
  ],
  names: ["yard", "lawn"],
  up: [0, 1, 0],
  agent,
  held: [],
};
const fresh = {
  source,
  settings: { ...agent, method: "hybrid", up: [0, 1, 0] },
  roles: new Map(),
  edits: [],
  costs: {},
};
const furnished = {
  source,
  settings: { ...fresh.settings, radius: 0.5 },
  roles: new Map([["lawn", "hidden"]]),
  edits: [
    { type: "obstacle", name: "well", cylinder: { base: [5, 0, 5], radius: 1, height: 2 } },
    { type: "link", name: "leap", from: [2, 0, 2], to: [18, 0, 2], one_way: true },
    {
      type: "area",
      name: "mud",
      id: 3,
      outline: [
        [10, -1, 4],
        [14, -1, 4],
        [14, -1, 8],
      ],
      height: 2,
    },
  ],
  costs: { 3: { cost: 7, isAvoided: false } },
};

export const TAB = {
  id: "5-6-7-8",
  savedAt: 1798900000000,
  timeline: {
    past: [{ action: "open kept.obj", project: fresh }],
    present: { action: "furnish the yard", project: furnished },
    future: [{ action: "remove all", project: { ...furnished, edits: [] } }],
  },
};
