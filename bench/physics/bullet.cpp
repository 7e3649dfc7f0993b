//go:build bullet

#include "bullet.h"

#include <algorithm>
#include <btBulletDynamicsCommon.h>
#include <memory>
#include <vector>

// Everything is as Bullet's own examples set it up. The world comes last, so that it is destroyed first.
struct scene {
	btDefaultCollisionConfiguration configuration;
	btCollisionDispatcher dispatcher{&configuration};
	btDbvtBroadphase broadphase;
	btSequentialImpulseConstraintSolver solver;
	btTriangleMesh triangles;
	std::unique_ptr<btBvhTriangleMeshShape> level;
	btBoxShape box{btVector3(0.5, 0.5, 0.5)};
	std::vector<std::unique_ptr<btRigidBody>> bodies;
	btDiscreteDynamicsWorld world{&dispatcher, &broadphase, &solver, &configuration};

	btRigidBody *add(btScalar mass, btCollisionShape *shape, const btTransform &pose) {
		btVector3 inertia(0, 0, 0);
		if (mass > 0) shape->calculateLocalInertia(mass, inertia);
		bodies.push_back(std::make_unique<btRigidBody>(mass, nullptr, shape, inertia));
		btRigidBody *body = bodies.back().get();
		body->setWorldTransform(pose);
		body->setFriction(btSqrt(0.6)); // Bullet multiplies the two surfaces' numbers
		world.addRigidBody(body);
		return body;
	}
};

static btVector3 point(const float *p) { return btVector3(p[0], p[1], p[2]); }

static btTransform at(const float *p) { return btTransform(btQuaternion::getIdentity(), point(p)); }

scene *new_scene(const float *corners, int triangles) {
	scene *s = new scene;
	for (const float *p = corners; p < corners + 9 * triangles; p += 9) s->triangles.addTriangle(point(p), point(p + 3), point(p + 6));
	s->level = std::make_unique<btBvhTriangleMeshShape>(&s->triangles, true);
	s->world.setGravity(btVector3(0, -9.81, 0));
	s->add(0, s->level.get(), btTransform::getIdentity());
	return s;
}

void free_scene(scene *s) { delete s; }

void cast_rays(scene *s, const float *paths, int count, float *shares) {
	for (int i = 0; i < count; i++) {
		btVector3 from = point(paths + 6 * i), to = point(paths + 6 * i + 3);
		btCollisionWorld::ClosestRayResultCallback result(from, to);
		s->world.rayTest(from, to, result);
		shares[i] = result.m_closestHitFraction;
	}
}

void sweep_capsules(scene *s, float radius, float height, const float *paths, int count, float *shares) {
	btCapsuleShape capsule(radius, height - 2 * radius);
	for (int i = 0; i < count; i++) {
		const float *from = paths + 6 * i, *to = from + 3;
		btCollisionWorld::ClosestConvexResultCallback result(point(from), point(to));
		s->world.convexSweepTest(&capsule, at(from), at(to), result);
		shares[i] = result.m_closestHitFraction;
	}
}

void add_box(scene *s, const float *pose) {
	btTransform transform(btQuaternion(pose[3], pose[4], pose[5], pose[6]), point(pose));
	s->add(10, &s->box, transform)->setActivationState(DISABLE_DEACTIVATION);
}

void step(scene *s, int ticks) {
	for (int i = 0; i < ticks; i++) s->world.stepSimulation(1.0 / 60, 0);
}

float highest_box(scene *s) {
	float highest = 0;
	for (auto &body : s->bodies) highest = std::max(highest, body->getWorldTransform().getOrigin().y());
	return highest;
}
