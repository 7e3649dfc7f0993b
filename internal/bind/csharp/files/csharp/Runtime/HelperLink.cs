#nullable enable
using System;
using System.ComponentModel;
using System.Diagnostics;
using System.IO;
using System.Net;
using System.Net.Sockets;
using System.Runtime.InteropServices;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Tickhall
{
    // A helper process, and the socket to it.
    sealed class HelperLink : ILink
    {
        const int StartTimeoutMs = 30_000;
        // A helper that takes longer over one request has hung, as in an endless loop of the game's.
        const int AnswerTimeoutMs = 10_000;
        const int ExitTimeoutMs = 1_000;
        const int MaxKeptLog = 1_000;

        readonly string path;
        readonly Process process;
        readonly Socket socket = new Socket(AddressFamily.InterNetwork, SocketType.Stream, ProtocolType.Tcp);
        readonly StringBuilder log = new StringBuilder();
        readonly TaskCompletionSource<string> addressLine = new TaskCompletionSource<string>();
        readonly Thread logReader;

        public HelperLink(ClientOptions options)
        {
            path = Find(options.HelperDirectory);
            process = new Process
            {
                StartInfo = new ProcessStartInfo(path, "helper")
                {
                    UseShellExecute = false,
                    CreateNoWindow = true,
                    RedirectStandardOutput = true,
                    RedirectStandardError = true,
                    StandardOutputEncoding = Encoding.UTF8,
                    StandardErrorEncoding = Encoding.UTF8,
                },
            };
            try
            {
                Launch();
                ReadLines(process.StandardOutput, line => HearOutput(line, options.Log));
                logReader = ReadLines(process.StandardError, line => Hear(line, options.Log));
                Secret = Connect();
            }
            catch
            {
                Dispose();
                throw;
            }
        }

        public string Secret { get; }

        public override string ToString() => path;

        public void Send(byte[] request)
        {
            Bytes.Write(request, 0, request.Length - Channel.LengthSize);
            socket.Send(request, 0, request.Length, SocketFlags.None, out SocketError error);
            Check(error);
        }

        // The helper says its farewells and ends when the connection does. Closing the socket is not enough: under
        // Mono on Windows, and so in Unity, the helper and every later child process inherit a handle to it.
        public void Dispose()
        {
            try
            {
                socket.Shutdown(SocketShutdown.Both);
            }
            catch (SocketException)
            {
                // It never connected, or the helper has gone.
            }
            socket.Dispose();
            process.Dispose();
        }

        static string Find(string directory)
        {
            string system = RuntimeInformation.IsOSPlatform(OSPlatform.Windows) ? "windows"
                : RuntimeInformation.IsOSPlatform(OSPlatform.OSX) ? "darwin" : "linux";
            string cpu = RuntimeInformation.ProcessArchitecture == Architecture.Arm64 ? "arm64" : "amd64";
            string found = Path.GetFullPath(Path.Combine(directory, $"tickhall-helper-{system}-{cpu}{(system == "windows" ? ".exe" : "")}"));
            if (!File.Exists(found))
            {
                throw new IOException($"The helper process is missing: there is no {found}. " +
                    $"Run the game's sdk command with --target {system}/{cpu}, and ship that file with the game.");
            }
            return found;
        }

        void Launch()
        {
            try
            {
                process.Start();
            }
            catch (Win32Exception refusal)
            {
                throw new IOException($"The helper process {path} cannot be started ({refusal.Message}). " +
                    "Check that it is whole, is built for this system, and may be executed (chmod +x).");
            }
        }

        // Passes on each line, and then null. Process.BeginOutputReadLine would wait for the thread pool, which Mono does
        // not grow while the CPU is busy, so a loaded game could not start its helper.
        static Thread ReadLines(StreamReader pipe, Action<string?> hear)
        {
            var reader = new Thread(() =>
            {
                using (pipe)
                {
                    for (string? line = pipe.ReadLine(); line != null; line = pipe.ReadLine())
                    {
                        hear(line);
                    }
                }
                hear(null);
            });
            reader.IsBackground = true;
            reader.Start();
            return reader;
        }

        string Connect()
        {
            try
            {
                if (!addressLine.Task.Wait(StartTimeoutMs))
                {
                    throw Failure($"has not said where it listens within {StartTimeoutMs / 1000} s");
                }
                Json address = Json.Parse(addressLine.Task.Result);
                socket.NoDelay = true;
                socket.ReceiveTimeout = socket.SendTimeout = AnswerTimeoutMs;
                socket.Connect(IPAddress.Loopback, address["port"].AsInt32());
                return address["secret"].AsString();
            }
            catch (SocketException refusal)
            {
                throw Failure($"does not take a connection ({refusal.Message})");
            }
            catch (Exception thrown) when (thrown is FormatException || thrown is ArgumentException)
            {
                throw Failure("has not said where it listens, so it may be another program; run the game's sdk command again");
            }
        }

        public ArraySegment<byte> Receive(ref byte[] response)
        {
            int received = 0;
            int size = Channel.LengthSize;
            while (received < size)
            {
                int count = socket.Receive(response, received, response.Length - received, SocketFlags.None, out SocketError error);
                Check(error);
                if (count == 0)
                {
                    throw Failure("has ended");
                }
                received += count;
                if (received >= Channel.LengthSize)
                {
                    size = Channel.LengthSize + Bytes.Read<int>(response, 0);
                }
                if (size > response.Length)
                {
                    Array.Resize(ref response, 2 * size);
                }
            }
            return new ArraySegment<byte>(response, Channel.LengthSize, size - Channel.LengthSize);
        }

        void Check(SocketError error)
        {
            if (error == SocketError.TimedOut || error == SocketError.WouldBlock)
            {
                throw Failure($"has not answered for {AnswerTimeoutMs / 1000} s");
            }
            if (error != SocketError.Success)
            {
                throw Failure("has ended");
            }
        }

        // Ends the process, and says what became of it.
        IOException Failure(string what)
        {
            try
            {
                if (!process.WaitForExit(ExitTimeoutMs))
                {
                    process.Kill();
                }
            }
            catch (InvalidOperationException)
            {
                // Mono refuses to kill a process that has just ended.
            }
            process.WaitForExit();
            logReader.Join(ExitTimeoutMs);
            lock (log)
            {
                return new IOException($"The helper process {path} {what}. Its exit code is {process.ExitCode}.{log}");
            }
        }

        // The game's Go code may print lines of its own, and would stall if nobody read them.
        void HearOutput(string? line, Action<string>? listener)
        {
            if (line == null || line.StartsWith("{\"port\":", StringComparison.Ordinal))
            {
                addressLine.TrySetResult(line ?? "");
            }
            else
            {
                listener?.Invoke(line);
            }
        }

        // Go names the cause of a crash in the first lines that it prints.
        void Hear(string? line, Action<string>? listener)
        {
            if (line == null)
            {
                return;
            }
            lock (log)
            {
                if (log.Length < MaxKeptLog)
                {
                    log.Append('\n').Append(line);
                }
            }
            listener?.Invoke(line);
        }
    }
}
