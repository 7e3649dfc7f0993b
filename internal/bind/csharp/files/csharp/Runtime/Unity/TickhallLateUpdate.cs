#nullable enable
using UnityEngine;

namespace Tickhall.Unity
{
    // A script has one place in Unity's order, and the world needs to be last in Update and first in LateUpdate.
    [DefaultExecutionOrder(-1000)]
    sealed class TickhallLateUpdate : MonoBehaviour
    {
        internal TickhallWorld World = null!;

        void LateUpdate() => World.Show();
    }
}
