// What the test programs share.
#nullable enable
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Tasks;
using Tickhall;

static class Check
{
    public static void Equal<T>(T got, T want, string what)
    {
        if (!Equals(got, want))
        {
            throw new Exception($"{what}: got {got}; want {want}");
        }
    }

    public static void Fails(Action action, FailureKind kind, string words)
    {
        try
        {
            action();
        }
        catch (TickhallException failure) when (failure.Kind == kind && failure.Message.Contains(words))
        {
            return;
        }
        throw new Exception($"nothing failed with \"{words}\"");
    }

    public static void Until(string what, Func<bool> done, params Client[] clients)
    {
        var clock = Stopwatch.StartNew();
        for (double last = 0; !done(); Thread.Sleep(16))
        {
            double now = clock.Elapsed.TotalSeconds;
            Array.ForEach(clients, client => client.Update(now - last));
            last = now;
            if (now > 90)
            {
                throw new Exception($"gave up waiting until {what}");
            }
        }
    }

    public static T Await<T>(Task<T> task, params Client[] clients)
    {
        Until("a task is done", () => task.IsCompleted, clients);
        return task.GetAwaiter().GetResult();
    }

    // The running helpers that this program has started.
    public static int[] Helpers()
    {
        string self = Process.GetCurrentProcess().Id.ToString();
        return Directory.GetDirectories("/proc").Select(StatOf)
            .Where(stat => stat.Length > 3 && stat[1] == "(tickhall-helper)" && stat[2] != "Z" && stat[3] == self)
            .Select(stat => int.Parse(stat[0])).ToArray();
    }

    public static void CrashHelper()
    {
        Process.GetProcessById(Helpers().Single()).Kill();
        Until("the helper is gone", () => Helpers().Length == 0);
    }

    static string[] StatOf(string directory)
    {
        try
        {
            return File.ReadAllText(directory + "/stat").Split(' ');
        }
        catch (Exception thrown) when (thrown is IOException || thrown is UnauthorizedAccessException)
        {
            return Array.Empty<string>(); // it is no process, or has ended
        }
    }
}
