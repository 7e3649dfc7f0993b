#nullable enable
using UnityEngine;

namespace Tickhall.Unity
{
    /// <summary>What the game's rules take their axes to be. Unity's are left-handed: X right, Y up and Z forward.</summary>
    public enum Axes
    {
        /// <summary>Unity's own. A game in two dimensions lies on the ground.</summary>
        LeftHandedYUp,
        /// <summary>Those of Godot and glTF. Z is negated.</summary>
        RightHandedYUp,
        /// <summary>Those of Blender. Y and Z are swapped, so a game in two dimensions stands upright, as sprites do.</summary>
        RightHandedZUp,
    }

    /// <summary>Converts between the game's axes and Unity's.</summary>
    public static class AxesExtensions
    {
        /// <summary>Returns a point or a direction in Unity's axes.</summary>
        public static Vector3 ToUnity(this Axes axes, Vec3 v)
        {
            v = Mirror(axes, v);
            return new Vector3((float)v.X, (float)v.Y, (float)v.Z);
        }

        /// <summary>Returns a rotation in Unity's axes.</summary>
        public static Quaternion ToUnity(this Axes axes, Quat q)
        {
            Vector3 axis = axes.ToUnity(new Vec3(q.X, q.Y, q.Z));
            // In a mirror, a rotation turns the other way.
            float sign = axes == Axes.LeftHandedYUp ? 1 : -1;
            return new Quaternion(sign * axis.x, sign * axis.y, sign * axis.z, (float)q.W);
        }

        /// <summary>Returns a point or a direction in the game's axes, as for an input.</summary>
        public static Vec3 ToGame(this Axes axes, Vector3 v) => Mirror(axes, new Vec3(v.x, v.y, v.z));

        static Vec3 Mirror(Axes axes, Vec3 v) => axes switch
        {
            Axes.RightHandedYUp => new Vec3(v.X, v.Y, -v.Z),
            Axes.RightHandedZUp => new Vec3(v.X, v.Z, v.Y),
            _ => v,
        };
    }
}
