// Waymesh for C and C++: navigation meshes, exactly shortest paths and crowds.
//
// This file is generated from the crate's source. These rules hold for all of it:
//
// - A call that can fail returns a WmStatus, and wm_last_error() then says why. "No path" is an answer, not a failure.
// - A pointer may be null only where its comment says so, or with a count of 0. Otherwise null is an error.
// - What a wm_..._new, _open or other making call gives you, you free with the matching wm_..._free.
// - Buffers are yours. A call that fills one always writes the count that it needs, and fails with WM_STATUS_SHORT_BUFFER
//   if the capacity is less. No pointer that you pass is kept after the call.
// - Start each settings struct with its wm_..._init(&settings, sizeof settings). Later versions only add fields at
//   the end, and take the defaults for those that your program does not know. Null settings are the defaults.
// - Any number of threads may use one handle through const pointers. A call that takes it without const must be alone.
// - Lengths are in the level's own unit, and angles in degrees. Text is UTF-8.

#ifndef WAYMESH_H
#define WAYMESH_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// For a length in some settings: Waymesh chooses it.
#define WM_AUTO -1.0

// How a call ended. Later versions may add values.
typedef enum {
  // It was done.
  WM_STATUS_OK,
  // A pointer is null, a count is impossible, or text is not UTF-8.
  WM_STATUS_BAD_ARGUMENT,
  // The buffer is too short, and the count says how long it must be.
  WM_STATUS_SHORT_BUFFER,
  // A file cannot be read or written.
  WM_STATUS_IO,
  // A file or some bytes are damaged, or of another kind.
  WM_STATUS_FORMAT,
  // A point or a shape cannot be used.
  WM_STATUS_GEOMETRY,
  // A setting is out of range.
  WM_STATUS_SETTING,
  // No part, edit or agent has that name.
  WM_STATUS_UNKNOWN_NAME,
  // Something is beyond a limit.
  WM_STATUS_TOO_LARGE,
  // A bake found no ground.
  WM_STATUS_NOTHING_WALKABLE,
  // Two things that must belong together do not.
  WM_STATUS_MISMATCH,
  // The progress callback stopped a bake.
  WM_STATUS_CANCELLED,
  // A fault in Waymesh. Free the handles that the call was allowed to change.
  WM_STATUS_INTERNAL,
} WmStatus;

// What an agent is doing.
typedef enum {
  // It has no destination.
  WM_STATE_IDLE,
  // It waits for its path.
  WM_STATE_PENDING,
  // It is on its way.
  WM_STATE_MOVING,
  // It is there.
  WM_STATE_ARRIVED,
  // It cannot get there.
  WM_STATE_NO_PATH,
} WmState;

// What happened to an agent. Later versions may add values.
typedef enum {
  // Its state changed.
  WM_EVENT_KIND_BECAME,
  // It reached a point of its patrol.
  WM_EVENT_KIND_PATROLLED,
  // It is at the start of a link.
  WM_EVENT_KIND_REACHED_LINK,
  // It is at the end of one.
  WM_EVENT_KIND_LEFT_LINK,
  // It cannot get past another, and waits.
  WM_EVENT_KIND_BLOCKED,
  // It has to wait for others to take a link first.
  WM_EVENT_KIND_QUEUED_AT_LINK,
} WmEventKind;

// How a search ended.
typedef enum {
  // The path reaches the goal.
  WM_PATH_STATUS_COMPLETE,
  // It ends as near to the goal as can be reached.
  WM_PATH_STATUS_PARTIAL,
  // There is no way.
  WM_PATH_STATUS_UNREACHABLE,
  // An end is too far from the mesh.
  WM_PATH_STATUS_OFF_MESH,
  // The way may lead through tiles that are not loaded.
  WM_PATH_STATUS_UNLOADED,
} WmPathStatus;

// How a bake finds the ground.
typedef enum {
  // With columns of cells alone.
  WM_METHOD_VOXEL,
  // With the level's own triangles.
  WM_METHOD_EXACT,
  // With coarse cells for the ground, and the level's own triangles for its walls and drops.
  WM_METHOD_HYBRID,
  // The default: with voxels if a setting is changed that only they use, and else the hybrid method.
  WM_METHOD_AUTO,
} WmMethod;

// How a voxel bake divides the ground. It changes the polygons, and not what is joined.
typedef enum {
  // Into few regions, quickly.
  WM_PARTITION_LAYERS,
  // Into rooms.
  WM_PARTITION_WATERSHED,
  // Into strips.
  WM_PARTITION_MONOTONE,
} WmPartition;

// How a path is searched for.
typedef enum {
  // The shortest path.
  WM_ALGORITHM_EXACT,
  // A* and a funnel, as in Detour: quicker, and a little longer.
  WM_ALGORITHM_A_STAR,
} WmAlgorithm;

// How an agent keeps from others.
typedef enum {
  // By steering round them.
  WM_AVOIDANCE_ORCA,
  // By being pushed away, which is cheaper.
  WM_AVOIDANCE_REPULSION,
  // Not at all.
  WM_AVOIDANCE_NONE,
} WmAvoidance;

// Whether an agent keeps its own radius from walls, where that is more than the mesh keeps.
typedef enum {
  // Its centre may be anywhere on the mesh.
  WM_FIT_NO,
  // It does.
  WM_FIT_YES,
  // It does on a mesh that was baked.
  WM_FIT_AUTO,
} WmFit;

// Collects polygons that already are the ground an agent's centre may be on.
typedef struct WmBuilder WmBuilder;

// Agents that walk on a mesh and keep apart. Each is known by a number that is never used again.
typedef struct WmCrowd WmCrowd;

// What ground costs, and which is avoided. Searches and agents take a copy.
typedef struct WmFilter WmFilter;

// A grid of cells, each with a cost.
typedef struct WmGrid WmGrid;

// The triangles that a mesh is baked from. They may overlap and need not join.
typedef struct WmLevel WmLevel;

// The ground that an agent's centre may be on.
typedef struct WmMesh WmMesh;

// The settings and the memory of a search, and its last path. Keep one for each thread: once warm, it allocates nothing.
typedef struct WmSearch WmSearch;

// A point or a direction, in the level's own units and axes.
typedef struct {
  double x;
  double y;
  double z;
} WmPoint;

// The agent, and how to bake for it. If none of the agent's four numbers is changed, a Quake map is baked for its player.
typedef struct {
  // Set by the init call.
  size_t size;
  // How far the agent keeps from walls and drops.
  double radius;
  // The headroom that it needs.
  double height;
  // The highest step that it takes.
  double climb;
  // The steepest ground that it walks on.
  double slope;
  // The up direction. Zero means the level's own: +y, or +z for a Quake map.
  WmPoint up;
  // Gaps in the ground up to this wide are bridged. Default: WM_AUTO.
  double gap;
  // A voxel's side. Default: WM_AUTO.
  double cell;
  // The thinnest gap that voxels tell apart. Default: WM_AUTO.
  double cell_height;
  // A tile's side. 0 makes one tile. Default: WM_AUTO.
  double tile_size;
  // Smaller islands are dropped. Default: WM_AUTO.
  double min_island_area;
  // How far a voxel bake's outlines may stray from the cells. Default: WM_AUTO.
  double max_error;
  // How far apart a voxel bake samples the ground's height. Default: WM_AUTO.
  double detail_spacing;
  // How far its surface may be from a sample. Default: WM_AUTO.
  double detail_error;
  // A WmMethod.
  uint32_t method;
  // A WmPartition.
  uint32_t partition;
  // If it is not 0, closed solids are not filled.
  uint32_t hollow;
  // How many threads bake, or 0 for all. The result never depends on it.
  uint32_t threads;
  // If it is not null, it is called with counts of tiles, from any thread. It returns false to cancel.
  bool (*progress)(void *context, size_t done, size_t total);
  // Passed to the callback.
  void *context;
} WmBakeSettings;

// What an agent is like.
typedef struct {
  // Set by the init call.
  size_t size;
  // It may be null.
  const WmFilter *filter;
  // What keeps it from others. Default: WM_AUTO, which follows the agent that the mesh was baked for.
  double radius;
  // Agents whose heights do not overlap are on different storeys. Default: WM_AUTO.
  double height;
  // In units a second. Default: WM_AUTO.
  double speed;
  // In units a second, each second. Default: WM_AUTO.
  double acceleration;
  // In degrees a second.
  double turn_rate;
  // How far from its destination it stops.
  double stopping_distance;
  // Up to 255. Others make way for a higher one.
  uint32_t priority;
  // A WmAvoidance.
  uint32_t avoidance;
  // A WmFit. Default: WM_FIT_AUTO.
  uint32_t fit;
  // If it is not 0, it goes as near as it can to a goal that it cannot reach.
  uint32_t partial;
  // If it is not 0, it waits at a link for wm_agent_finish_link.
  uint32_t waits_at_links;
  // If it is not 0, the game moves it and calls wm_agent_set_position.
  uint32_t external_position;
} WmAgentSettings;

// An agent as the last step left it.
typedef struct {
  // Its number.
  uint64_t id;
  // On the mesh.
  WmPoint position;
  // In units a second.
  WmPoint velocity;
  // Level, with length 1.
  WmPoint facing;
  // Along its path.
  double remaining_distance;
  // What it is doing.
  WmState state;
} WmAgent;

// Something that happened in the last step.
typedef struct {
  // To whom.
  uint64_t agent;
  // The new WmState, the number of the patrol's point, the link's id, or the number of the one who blocks.
  uint64_t detail;
  // What.
  WmEventKind kind;
} WmEvent;

// What a link is like.
typedef struct {
  // Set by the init call.
  size_t size;
  // Paths and events report it.
  uint64_t id;
  // Default: WM_AUTO, which is its length.
  double cost;
  // How far an end may be from the mesh. Default: WM_AUTO.
  double snap;
  // Up to 255, for filters.
  uint32_t kind;
  // If it is not 0, it leads only from its first point to its second.
  uint32_t one_way;
} WmLinkSettings;

// A cell of a grid.
typedef struct {
  // Its column.
  int32_t x;
  // Its row.
  int32_t y;
} WmCell;

// What some triangles are to a level.
typedef struct {
  // Set by the init call.
  size_t size;
  // What wm_level_skip calls them. It may be null.
  const char *name;
  // Their area id, up to 255.
  uint32_t area;
  // If it is not 0, they are in the way but are never walkable.
  uint32_t blocks;
} WmPartSettings;

// A place that a query found.
typedef struct {
  // On the mesh.
  WmPoint point;
  // A wall's level normal, or zero if there is no wall.
  WmPoint normal;
  // From the point that was asked about. For a wall, it is seen from above.
  double distance;
  // If it is false, the rest is zero.
  bool found;
} WmHit;

// How to search.
typedef struct {
  // Set by the init call.
  size_t size;
  // It may be null.
  const WmFilter *filter;
  // How far an end may be from the mesh. Default: INFINITY.
  double max_distance;
  // The path stops on coming this near to the goal.
  double range;
  // A WmAlgorithm.
  uint32_t algorithm;
  // If it is not 0, a path to a goal that cannot be reached ends as near to it as it can.
  uint32_t partial;
  // If it is 0, the points are just the corners, and do not follow the ground's height. Default: 1.
  uint64_t draping;
} WmSearchSettings;

// What a search found.
typedef struct {
  // How it ended. With no path, the numbers are 0.
  WmPathStatus status;
  // Seen from above.
  double plan_length;
  // Along its points.
  double length;
  // What the search made least.
  double cost;
} WmPath;

// A link that a path takes.
typedef struct {
  // The link's id.
  uint64_t id;
  // Where the path leaves the ground.
  WmPoint from;
  // Where it lands.
  WmPoint to;
  // The number of the corner at which it starts.
  size_t corner;
  // The link's kind.
  uint8_t kind;
} WmPathLink;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Fills the settings with their defaults.
WmStatus wm_bake_settings_init(WmBakeSettings *settings, size_t size);

// Bakes a level. The same level and settings give the same bytes on every platform, and from every language.
WmStatus wm_bake(const WmLevel *level, const WmBakeSettings *settings, WmMesh **out);

// Makes a builder with no polygons. A tile size of 0 makes one tile.
WmStatus wm_builder_new(WmPoint up, double tile_size, WmBuilder **out);

// Adds a polygon, which may be concave. `points` holds its rings one after another: the outline, and then any holes.
WmStatus wm_builder_add(WmBuilder *builder,
                        const WmPoint *points,
                        const size_t *ring_sizes,
                        size_t ring_count,
                        uint8_t area);

// Makes a mesh of the polygons so far.
WmStatus wm_builder_build(const WmBuilder *builder, WmMesh **out);

// Frees a builder. It may be null.
void wm_builder_free(WmBuilder *builder);

// Fills the settings with their defaults.
WmStatus wm_agent_settings_init(WmAgentSettings *settings, size_t size);

// Makes a crowd with no agents, on a snapshot of a mesh.
WmStatus wm_crowd_new(const WmMesh *mesh, WmCrowd **out);

// Adds an idle agent on the ground nearest to a point.
WmStatus wm_crowd_add(WmCrowd *crowd, WmPoint position, const WmAgentSettings *settings, uint64_t *agent);

// Adds a body that agents only avoid, such as the player. Move it with wm_agent_set_position.
WmStatus wm_crowd_add_body(WmCrowd *crowd, WmPoint position, double radius, double height, uint64_t *body);

// Moves every agent on by some time. Pass the mesh as it is now, and agents plan again where it has changed.
WmStatus wm_crowd_step(WmCrowd *crowd, const WmMesh *mesh, double seconds);

// Writes every agent and body.
WmStatus wm_crowd_agents(const WmCrowd *crowd, WmAgent *buffer, size_t capacity, size_t *count);

// Writes what happened in the last step.
WmStatus wm_crowd_events(const WmCrowd *crowd, WmEvent *buffer, size_t capacity, size_t *count);

// Writes the whole state of a crowd, for a saved game or for rollback.
WmStatus wm_crowd_to_bytes(const WmCrowd *crowd, uint8_t *buffer, size_t capacity, size_t *count);

// Restores a crowd on the mesh that it was saved with.
WmStatus wm_crowd_from_bytes(const uint8_t *bytes, size_t length, const WmMesh *mesh, WmCrowd **out);

// Frees a crowd. It may be null.
void wm_crowd_free(WmCrowd *crowd);

// Tells of one agent.
WmStatus wm_agent_get(const WmCrowd *crowd, uint64_t agent, WmAgent *found);

// Sends an agent to a point.
WmStatus wm_agent_set_destination(WmCrowd *crowd, uint64_t agent, WmPoint point);

// Sends it round some points without end: in a loop, or there and back.
WmStatus wm_agent_patrol(WmCrowd *crowd, uint64_t agent, const WmPoint *points, size_t count, bool back_and_forth);

// Has it follow another agent or a body.
WmStatus wm_agent_follow(WmCrowd *crowd, uint64_t agent, uint64_t target);

// Makes it idle.
WmStatus wm_agent_clear_destination(WmCrowd *crowd, uint64_t agent);

// Stops it where it is, or lets it go on.
WmStatus wm_agent_set_paused(WmCrowd *crowd, uint64_t agent, bool is_paused);

// Changes its settings.
WmStatus wm_agent_set_settings(WmCrowd *crowd, uint64_t agent, const WmAgentSettings *settings);

// Tells where the game has moved it.
WmStatus wm_agent_set_position(WmCrowd *crowd, uint64_t agent, WmPoint point);

// Puts it somewhere else at once.
WmStatus wm_agent_teleport(WmCrowd *crowd, uint64_t agent, WmPoint point);

// Puts it at the far end of the link at which it waits.
WmStatus wm_agent_finish_link(WmCrowd *crowd, uint64_t agent);

// Removes it.
WmStatus wm_agent_remove(WmCrowd *crowd, uint64_t agent);

// Fills the settings with their defaults.
WmStatus wm_link_settings_init(WmLinkSettings *settings, size_t size);

// Blocks the ground where the agent would touch a prism, which rises from its outline's lowest point. With a height of
// INFINITY it is on every storey. Like every edit, it replaces what had its name, and changes nothing if it fails.
WmStatus wm_add_obstacle(WmMesh *mesh, uint64_t name, const WmPoint *outline, size_t count, double height);

// Gives the ground in such a prism an area id and flags.
WmStatus wm_add_area(WmMesh *mesh,
                     uint64_t name,
                     const WmPoint *outline,
                     size_t count,
                     double height,
                     uint8_t area,
                     uint16_t flags);

// Adds a way that is not a walk, such as a jump or a ladder.
WmStatus wm_add_link(WmMesh *mesh, uint64_t name, WmPoint from, WmPoint to, const WmLinkSettings *settings);

// Moves an obstacle, an area or a link.
WmStatus wm_shift(WmMesh *mesh, uint64_t name, WmPoint offset);

// Sets an area's or a link's flags.
WmStatus wm_set_flags(WmMesh *mesh, uint64_t name, uint16_t flags);

// Switches a link on or off.
WmStatus wm_enable(WmMesh *mesh, uint64_t name, bool is_enabled);

// Takes an obstacle, an area or a link away.
WmStatus wm_remove(WmMesh *mesh, uint64_t name);

// Makes a filter that avoids ground with any of the first flags, or without all of the second.
WmStatus wm_filter_new(uint16_t avoided_flags, uint16_t required_flags, WmFilter **out);

// Sets what a unit of length costs on ground of an area id, instead of 1. INFINITY avoids it.
WmStatus wm_filter_set_cost(WmFilter *filter, uint8_t area, double cost);

// Multiplies the costs of the links of a kind. INFINITY avoids them.
WmStatus wm_filter_set_link_factor(WmFilter *filter, uint8_t kind, double factor);

// Frees a filter. It may be null.
void wm_filter_free(WmFilter *filter);

// Makes a grid from a cost for each cell, row by row. A cost is above 0, and INFINITY blocks.
WmStatus wm_grid_new(size_t width, size_t height, const float *costs, WmGrid **out);

// Changes a cell's cost.
WmStatus wm_grid_set_cost(WmGrid *grid, WmCell cell, float cost);

// Writes the cheapest path's start, turns and goal, or nothing if there is none. `cost` may be null.
WmStatus wm_grid_path(const WmGrid *grid,
                      WmCell from,
                      WmCell to,
                      bool has_diagonals,
                      double *cost,
                      WmCell *buffer,
                      size_t capacity,
                      size_t *count);

// Makes a mesh of the open cells. Cell (x, y) becomes the square from (x, 0, y) to (x + 1, 0, y + 1), times the size.
WmStatus wm_grid_to_mesh(const WmGrid *grid, double cell_size, WmMesh **out);

// Frees a grid. It may be null.
void wm_grid_free(WmGrid *grid);

// Fills the settings with their defaults.
WmStatus wm_part_settings_init(WmPartSettings *settings, size_t size);

// Makes an empty level.
WmStatus wm_level_new(WmLevel **out);

// Reads an OBJ, glTF, GLB, STL, PLY or Quake map file.
WmStatus wm_level_open(const char *path, WmLevel **out);

// Adds one object: three coordinates for each vertex, and three indices for each triangle, counter-clockwise from outside.
WmStatus wm_level_add(WmLevel *level,
                      const float *vertices,
                      size_t vertex_count,
                      const uint32_t *indices,
                      size_t triangle_count,
                      const WmPartSettings *settings);

// Like wm_level_add, in double precision.
WmStatus wm_level_add_doubles(WmLevel *level,
                              const double *vertices,
                              size_t vertex_count,
                              const uint32_t *indices,
                              size_t triangle_count,
                              const WmPartSettings *settings);

// Removes the parts, objects, nodes or materials of a name.
WmStatus wm_level_skip(WmLevel *level, const char *name);

// Gives everything of a name an area id.
WmStatus wm_level_set_area(WmLevel *level, const char *name, uint8_t area);

// Frees a level. It may be null.
void wm_level_free(WmLevel *level);

// Reads a .wm file.
WmStatus wm_mesh_open(const char *path, WmMesh **out);

// Takes finished polygons as a mesh: a Detour tile set, a Polyanya mesh, a grid, or a file of any level format.
WmStatus wm_mesh_import(const char *path, WmMesh **out);

// Reads a .wm file's content.
WmStatus wm_mesh_from_bytes(const uint8_t *bytes, size_t length, WmMesh **out);

// Writes a .wm file, whole or not at all.
WmStatus wm_mesh_save(const WmMesh *mesh, const char *path);

// Writes a .wm file's content.
WmStatus wm_mesh_to_bytes(const WmMesh *mesh, uint8_t *buffer, size_t capacity, size_t *count);

// Makes a snapshot that no later edit affects. It is cheap, and is the way to give a mesh to other threads.
WmStatus wm_mesh_clone(const WmMesh *mesh, WmMesh **out);

// Makes a copy with the path index, which speeds up long paths. Edits keep it up to date.
WmStatus wm_mesh_with_index(const WmMesh *mesh, WmMesh **out);

// Makes the mesh for a wider agent.
WmStatus wm_mesh_for_radius(const WmMesh *mesh, double radius, WmMesh **out);

// Tells how large a mesh is. The area is seen from above. Each result may be null.
WmStatus wm_mesh_measure(const WmMesh *mesh, size_t *polygons, size_t *islands, double *area);

// Writes its surface for drawing: three points for each triangle. The count is of points.
WmStatus wm_mesh_triangles(const WmMesh *mesh, WmPoint *buffer, size_t capacity, size_t *count);

// Frees a mesh. It may be null.
void wm_mesh_free(WmMesh *mesh);

// Finds the nearest point of the mesh within a distance, which may be INFINITY.
WmStatus wm_nearest(const WmMesh *mesh, WmPoint point, double max_distance, WmHit *hit);

// Finds the first ground at or straight under a point.
WmStatus wm_floor_under(const WmMesh *mesh, WmPoint point, double max_drop, WmHit *hit);

// Finds the first ground along a ray through space, as for a click.
WmStatus wm_pick(const WmMesh *mesh, WmPoint origin, WmPoint direction, double max_distance, WmHit *hit);

// Finds the nearest wall on a point's storey.
WmStatus wm_nearest_wall(const WmMesh *mesh, WmPoint point, double max_distance, WmHit *hit);

// Goes straight along the ground as far as the first wall. `is_clear` tells whether it got there, and may be null.
WmStatus wm_ray(const WmMesh *mesh, WmPoint from, WmPoint to, WmHit *hit, bool *is_clear);

// Moves along the ground toward a point, sliding along walls.
WmStatus wm_slide(const WmMesh *mesh, WmPoint from, WmPoint to, WmHit *hit);

// Fills a buffer with random points, uniform by area. On an empty mesh, the count is 0.
WmStatus wm_random_points(const WmMesh *mesh, uint64_t seed, WmPoint *buffer, size_t capacity, size_t *count);

// Fills the settings with their defaults.
WmStatus wm_search_settings_init(WmSearchSettings *settings, size_t size);

// Makes a search.
WmStatus wm_search_new(const WmSearchSettings *settings, WmSearch **out);

// Finds a path between two points, which snap to the nearest ground. The search keeps it for the four calls below.
WmStatus wm_search_find(WmSearch *search, const WmMesh *mesh, WmPoint from, WmPoint to, WmPath *found);

// Writes the last path's start, turns and goal.
WmStatus wm_search_corners(const WmSearch *search, WmPoint *buffer, size_t capacity, size_t *count);

// Writes the last path as it lies on the ground.
WmStatus wm_search_points(const WmSearch *search, WmPoint *buffer, size_t capacity, size_t *count);

// Writes the links that the last path takes.
WmStatus wm_search_links(const WmSearch *search, WmPathLink *buffer, size_t capacity, size_t *count);

// Tells how far the last path's start and goal each moved to reach the mesh. Both are INFINITY if one found no ground.
WmStatus wm_search_moved(const WmSearch *search, double *start, double *goal);

// Frees a search. It may be null.
void wm_search_free(WmSearch *search);

// Why the last call that failed on this thread did so. The text lasts until the next one fails, and is never null.
const char *wm_last_error(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* WAYMESH_H */
