// Bakes a Babylon.js scene, and walks a capsule round a wall.

import { NullEngine } from "@babylonjs/core/Engines/nullEngine.js";
import { CreateBox, CreateCapsule, CreateGround } from "@babylonjs/core/Meshes/Builders/index.js";
import { Scene } from "@babylonjs/core/scene.js";
import { Crowd, init } from "waymesh";
import { levelFromBabylon } from "waymesh/babylon";

const scene = new Scene(new NullEngine());
CreateGround("ground", { width: 20, height: 20 }, scene);
CreateBox("wall", { width: 1, height: 6, depth: 8 }, scene);

await init();
const level = levelFromBabylon(scene.meshes);
const crowd = new Crowd(level.bake({ radius: 0.5 }));
level.free();

const capsule = CreateCapsule("walker", { radius: 0.4, height: 1.8 }, scene);
const agent = crowd.add([-8, 0, 0]);
agent.goTo([8, 0, 0]);

// In a game, this is one call of scene.onBeforeRenderObservable.
while (agent.state !== "arrived") {
  crowd.step(1 / 60);
  capsule.position.fromArray(agent.position).addInPlaceFromFloats(0, 0.9, 0);
}
console.log(agent.state, capsule.position.x.toFixed(1));
