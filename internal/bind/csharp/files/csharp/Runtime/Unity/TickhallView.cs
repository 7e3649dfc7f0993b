#nullable enable
using UnityEngine;

namespace Tickhall.Unity
{
    /// <summary>Ties an instance of a prefab to its entity. <see cref="TickhallWorld"/> adds one if the prefab has none.</summary>
    public class TickhallView : MonoBehaviour
    {
        /// <summary>The entity, from Start on. Cast it to the class's own type, such as RunnerEntity.</summary>
        public Entity Entity { get; internal set; } = null!;

        /// <summary>Runs on each frame, once the entity has its values. It moves and turns the object.</summary>
        protected internal virtual void Draw(Axes axes)
        {
            if (Entity.Position is { } position)
            {
                transform.localPosition = axes.ToUnity(position);
            }
            if (Entity.Rotation is { } rotation)
            {
                transform.localRotation = axes.ToUnity(rotation);
            }
        }

        /// <summary>Runs when the entity is no longer shown. It destroys the object.</summary>
        protected internal virtual void Despawn(DespawnReason reason) => Destroy(gameObject);
    }
}
