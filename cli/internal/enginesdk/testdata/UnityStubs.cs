// The few names of Unity's that the package uses, so that its component is at least compiled. Nothing here runs.
#nullable disable
#pragma warning disable CS0067 // the event is never raised
using System;

namespace UnityEngine
{
    public class Object
    {
        public static T Instantiate<T>(T original, Transform parent) where T : Object => null;
        public static void Destroy(Object target) { }
    }

    public class Component : Object
    {
        public Transform transform => null;
        public GameObject gameObject => null;
        public T GetComponent<T>() => throw null;
    }

    public class MonoBehaviour : Component { }

    public class Transform : Component
    {
        public Vector3 localPosition { get; set; }
        public Quaternion localRotation { get; set; }
    }

    public class GameObject : Object
    {
        public bool TryGetComponent<T>(out T component) => throw null;
        public T AddComponent<T>() where T : Component => null;
    }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) => throw null;
    }

    public struct Quaternion
    {
        public Quaternion(float x, float y, float z, float w) { }
    }

    public class DefaultExecutionOrder : Attribute
    {
        public DefaultExecutionOrder(int order) { }
    }

    public static class Application
    {
        public static bool isEditor => false;
        public static string streamingAssetsPath => null;
    }

    public static class Input
    {
        public static float GetAxis(string name) => 0;
    }

    public static class Time
    {
        public static float unscaledDeltaTime => 0;
    }

    public static class Debug
    {
        public static void Log(object message) { }
        public static void LogError(object message, Object context) { }
    }
}

namespace UnityEditor
{
    public enum BuildTarget { StandaloneWindows64, StandaloneOSX, StandaloneLinux64 }

    public struct BuildPlayerOptions
    {
        public BuildTarget target { get; set; }
    }

    public static class AssemblyReloadEvents
    {
        public delegate void AssemblyReloadCallback();
        public static event AssemblyReloadCallback beforeAssemblyReload;
    }
}

namespace UnityEditor.PackageManager
{
    public class PackageInfo
    {
        public string resolvedPath => null;
        public static PackageInfo FindForAssembly(System.Reflection.Assembly assembly) => null;
    }
}

namespace UnityEditor.Build
{
    public abstract class BuildPlayerProcessor
    {
        public abstract void PrepareForBuild(BuildPlayerContext context);
    }

    public class BuildPlayerContext
    {
        public BuildPlayerOptions BuildPlayerOptions => default;
        public void AddAdditionalPathToStreamingAssets(string path, string destination) { }
    }

    public class BuildFailedException : Exception
    {
        public BuildFailedException(string message) { }
    }
}
