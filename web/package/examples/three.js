// Bakes a three.js scene, and adds a path to it as a line.

import { BoxGeometry, BufferAttribute, BufferGeometry, Line, Mesh, Scene, Vector3 } from "three";
import { init, Search } from "waymesh";
import { levelFromThree } from "waymesh/three";

const scene = new Scene();
scene.add(new Mesh(new BoxGeometry(20, 0.2, 20)), new Mesh(new BoxGeometry(1, 6, 8)));

await init();
const level = levelFromThree(scene);
const mesh = level.bake({ radius: 0.5 });
level.free();

const [search, points] = [new Search(), new Float32Array(3 * 256)];
const line = new Line(new BufferGeometry().setAttribute("position", new BufferAttribute(points, 3)));
scene.add(line);

// This part may run in every frame.
line.geometry.setDrawRange(0, search.find(mesh, new Vector3(-8, 0, 0), new Vector3(8, 0, 0), points));
line.geometry.getAttribute("position").needsUpdate = true;
console.log(search.status, search.length.toFixed(1));
