// What the benchmark asks of Bullet. Each call does a whole batch, so that no time goes to crossing from Go.
#ifdef __cplusplus
extern "C" {
#endif

typedef struct scene scene;

// A scene has a level of triangles, each of nine numbers.
scene *new_scene(const float *corners, int triangles);
void free_scene(scene *s);

// Each path is six numbers. These write the share of each that is free, which is 1 for a miss.
void cast_rays(scene *s, const float *paths, int count, float *shares);
void sweep_capsules(scene *s, float radius, float height, const float *paths, int count, float *shares);

// A box is 1 m wide, weighs 10 kg and never sleeps. Its pose is a position and a quaternion.
void add_box(scene *s, const float *pose);
void step(scene *s, int ticks);
float highest_box(scene *s);

#ifdef __cplusplus
}
#endif
