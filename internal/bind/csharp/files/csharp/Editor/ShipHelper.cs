#nullable enable
using System.IO;
using UnityEditor;
using UnityEditor.Build;

namespace Tickhall.Editor
{
    // Puts the helper process among a desktop player's streaming assets, where TickhallWorld looks for it.
    sealed class ShipHelper : BuildPlayerProcessor
    {
        public override void PrepareForBuild(BuildPlayerContext context)
        {
            string? system = context.BuildPlayerOptions.target switch
            {
                BuildTarget.StandaloneWindows64 => "windows",
                BuildTarget.StandaloneOSX => "darwin",
                BuildTarget.StandaloneLinux64 => "linux",
                _ => null,
            };
            if (system == null)
            {
                return;
            }
            string package = UnityEditor.PackageManager.PackageInfo.FindForAssembly(typeof(Client).Assembly).resolvedPath;
            string[] helpers = Directory.GetFiles(Path.Combine(package, "Helper~"), $"tickhall-helper-{system}-*");
            if (helpers.Length == 0)
            {
                throw new BuildFailedException($"Tickhall has no helper process for {system}. Run the game's sdk command with --target {system}/amd64.");
            }
            foreach (string helper in helpers)
            {
                context.AddAdditionalPathToStreamingAssets(helper, "Tickhall/" + Path.GetFileName(helper));
            }
        }
    }
}
